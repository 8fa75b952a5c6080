package dev.loam.storage.format;

import dev.loam.model.Bytes;
import dev.loam.values.NameMap;
import dev.loam.values.codec.Json;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * Encrypted content, in OpenTofu's layout.
 *
 * @param meta what each key provider needs to find the key again
 */
public record Envelope(NameMap<Bytes> meta, Bytes data) {
  private static final String VERSION = "v0";

  /** It reads only the first few names, so that a big plain state is not parsed twice. */
  public static boolean isOne(byte[] bytes) {
    try (JsonParser parser = Json.parser(bytes)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return false;
      }
      while (parser.nextName() instanceof String name) {
        switch (name) {
          case "meta", "encrypted_data", "encryption_version" -> {
            return true;
          }
          case "serial", "lineage", "loam_journal" -> parser.nextToken();
          default -> {
            return false;
          }
        }
      }
      return false;
    } catch (JacksonException e) {
      return false;
    }
  }

  /** Only a state's envelope has a lineage. */
  public static boolean holdsState(byte[] bytes) {
    return JsonReader.read(bytes, in -> in.map(in::textOrSkip)).containsKey("lineage");
  }

  public static Envelope read(byte[] bytes) {
    class Fields {
      NameMap<Bytes> meta = NameMap.of();
      @Nullable Bytes data;
      String version = "";
    }
    return JsonReader.read(
        bytes,
        in -> {
          Fields fields = new Fields();
          in.fields(name -> {
            switch (name) {
              case "meta" -> fields.meta = in.map(in::binary);
              case "encrypted_data" -> fields.data = in.binary();
              case "encryption_version" -> fields.version = in.text();
              default -> in.skip();
            }
          });
          if (!fields.version.equals(VERSION)) {
            throw new FormatException("its \"encryption_version\" is not " + VERSION);
          }
          return new Envelope(fields.meta, FormatException.required(fields.data, "encrypted_data"));
        });
  }

  /** {@code label} writes the members that stay readable. */
  public byte[] write(Consumer<JsonGenerator> label) {
    return Json.bytes(out -> {
      label.accept(out.writeStartObject());
      out.writeObjectPropertyStart("meta");
      meta.forEach((name, value) -> out.writeBinaryProperty(name, value.array()));
      out.writeEndObject()
          .writeBinaryProperty("encrypted_data", data.array())
          .writeStringProperty("encryption_version", VERSION)
          .writeEndObject();
    });
  }
}
