package dev.loam.storage.store;

import dev.loam.model.run.Log;
import dev.loam.model.run.Secrets;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A kind of backend, as a {@code backend} block names it. */
public interface BackendType {
  /** What a backend may use of the machine, and how its states are encrypted. */
  record Context(
      Path workingDirectory,
      Path dataDirectory,
      Map<String, String> environment,
      Log log,
      Secrets secrets,
      Protection protection) {}

  ObjectSchema schema();

  /** The settings that only OpenTofu has. */
  default List<String> additions() {
    return List.of();
  }

  /**
   * {@code settings} conform to the schema. Throws a {@link DiagnosticException} if they make no
   * sense.
   */
  Backend configure(Value settings, Context context);
}
