package dev.loam.run.project;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.install.site.FailureWords;
import dev.loam.model.Product;
import dev.loam.net.Document;
import dev.loam.storage.disk.RealDisk;
import dev.loam.values.Value;
import dev.loam.values.codec.Json;
import dev.loam.values.codec.ValueJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What {@code init} remembers of the backend, in the data folder's {@code terraform.tfstate}.
 *
 * @param settings those of the block and of {@code -backend-config} together
 * @param hash of the block alone
 */
public record BackendRecord(String type, Map<String, Value> settings, long hash) {
  /** Null where no backend block was initialised. */
  public static @Nullable BackendRecord read(RootContext context) {
    Path file = file(context);
    try {
      if (!Files.exists(file) || Files.size(file) == 0) {
        return null;
      }
      Document backend = Document.parse(Files.readAllBytes(file), file.toString()).get("backend");
      Map<String, Value> settings = backend.get("config").values();
      return backend.text("type").isEmpty()
          ? null
          : new BackendRecord(
              backend.text("type"),
              settings,
              backend.text("hash").matches("\\d{1,18}")
                  ? Long.parseLong(backend.text("hash"))
                  : -1);
    } catch (IOException e) {
      throw new DiagnosticException(
          "Cannot read the backend's saved settings",
          FailureWords.sentence(e) + " Run \"loam init -reconfigure\".");
    }
  }

  /** {@code block} is what the block alone says. With none, records that there is no backend. */
  public static void write(
      RootContext context, @Nullable BackendChoice block, BackendChoice choice) {
    byte[] json =
        Json.bytes(out -> {
          out.writeStartObject()
              .writeNumberProperty("version", 3)
              .writeStringProperty("terraform_version", Product.COMPATIBLE_VERSION);
          if (block != null) {
            out.writeObjectPropertyStart("backend").writeStringProperty("type", choice.type());
            Value settings = choice.forPeers().settings();
            ValueJson.write(settings, settings.type(), out.writeName("config"));
            out.writeNumberProperty("hash", BackendHash.of(block)).writeEndObject();
          }
          out.writeEndObject();
        });
    try {
      if (block != null || Files.exists(file(context))) {
        new RealDisk().replace(file(context), Json.indent(json));
      }
    } catch (IOException e) {
      throw new DiagnosticException("Cannot save the backend's settings", FailureWords.sentence(e));
    }
  }

  /** A peer records every setting that it knows of, so unset ones are passed over. */
  public BackendChoice choice() {
    Map<String, Value> set = new TreeMap<>(settings);
    set.values().removeIf(Value::isNull);
    return BackendChoice.of(type, set);
  }

  /** Whether the block is as it was, or says all that was saved. */
  public boolean suits(BackendChoice written) {
    if (!type.equals(written.type())) {
      return false;
    }

    return hash == BackendHash.of(written)
        || hash == BackendHash.of(written, settings.keySet())
        || written.equals(choice());
  }

  private static Path file(RootContext context) {
    return context.dataDirectory().resolve("terraform.tfstate");
  }
}
