package dev.loam.storage.format;

import dev.loam.model.Bytes;
import dev.loam.model.state.Baseline;
import dev.loam.values.NameMap;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonGenerator;

/** A baseline as JSON, on its own or in a saved plan. docs/explaining.md describes it. */
public final class BaselineJson {
  private static final String MARKER = "loam_evidence";
  private static final int VERSION = 1;

  /** {@code tie} tells the state that it describes from all others. */
  public record Tied(Baseline baseline, String tie) {}

  private BaselineJson() {}

  public static void write(JsonGenerator out, Tied tied) {
    out.writeStartObject()
        .writeNumberProperty(MARKER, VERSION)
        .writeStringProperty("state", tied.tie())
        .writeBinaryProperty("salt", tied.baseline().salt().array())
        .writeArrayPropertyStart("epochs");
    for (Baseline.Epoch epoch : tied.baseline().epochs()) {
      out.writeStartObject()
          .writeBooleanProperty("complete", epoch.complete())
          .writeObjectPropertyStart("versions");
      epoch.versions().forEach(out::writeStringProperty);
      ByteBuffer pairs = ByteBuffer.allocate(2 * Long.BYTES * epoch.digests().size());
      epoch.digests().forEach((name, digest) -> pairs.putLong(name).putLong(digest));
      out.writeEndObject().writeBinaryProperty("digests", pairs.array()).writeEndObject();
    }
    out.writeEndArray().writeEndObject();
  }

  /** That of another version is empty, since its digests would all seem to differ. */
  public static Tied read(JsonReader in) {
    class Fields {
      long version;
      String tie = "";
      Bytes salt = Bytes.EMPTY;
      List<Baseline.Epoch> epochs = List.of();
    }
    Fields fields = new Fields();
    in.fields(name -> {
      switch (fields.version == VERSION || name.equals(MARKER) ? name : "") {
        case MARKER -> fields.version = in.number();
        case "state" -> fields.tie = in.text();
        case "salt" -> fields.salt = in.binary();
        case "epochs" -> fields.epochs = in.list(() -> epoch(in));
        default -> in.skip();
      }
    });
    return new Tied(new Baseline(fields.salt, fields.epochs), fields.tie);
  }

  private static Baseline.Epoch epoch(JsonReader in) {
    class Fields {
      boolean complete;
      NameMap<String> versions = NameMap.of();
    }
    Fields fields = new Fields();
    Map<Long, Long> digests = new HashMap<>();
    in.fields(name -> {
      switch (name) {
        case "complete" -> fields.complete = in.flag();
        case "versions" -> fields.versions = in.map(in::text);
        case "digests" -> {
          ByteBuffer pairs = ByteBuffer.wrap(in.binary().array());
          while (pairs.remaining() >= 2 * Long.BYTES) {
            digests.put(pairs.getLong(), pairs.getLong());
          }
        }
        default -> in.skip();
      }
    });
    return new Baseline.Epoch(
        fields.complete, fields.versions, Collections.unmodifiableMap(digests));
  }
}
