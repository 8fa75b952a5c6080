package dev.loam.storage.store;

import dev.loam.model.process.UserStreams;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.Log;
import dev.loam.model.run.Secrets;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.net.ServiceSettings;
import dev.loam.net.Surroundings;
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
      Cancellation cancellation,
      UserStreams user,
      Protection protection) {
    /** {@code subject} is what messages call the block. */
    public ServiceSettings settings(String subject, Value values) {
      return new ServiceSettings(
          subject,
          values,
          new Surroundings(
              workingDirectory,
              environment,
              log,
              secrets,
              cancellation,
              user,
              Surroundings.OnInterrupt.WIND_UP));
    }
  }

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
