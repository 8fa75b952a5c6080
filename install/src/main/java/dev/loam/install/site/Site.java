package dev.loam.install.site;

import dev.loam.install.settings.CliSettings;
import dev.loam.model.process.Program;
import dev.loam.model.process.UserStreams;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.Log;
import dev.loam.model.run.Secrets;
import dev.loam.net.Surroundings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where an installation happens.
 *
 * @param progress takes lines for people, from any thread
 */
public record Site(
    Path workingDirectory,
    Path dataDirectory,
    Map<String, String> environment,
    CliSettings settings,
    Log log,
    Secrets secrets,
    Cancellation cancellation,
    UserStreams user,
    Consumer<String> progress) {
  public Surroundings surroundings() {
    return new Surroundings(
        workingDirectory,
        environment,
        log,
        secrets,
        cancellation,
        user,
        Surroundings.OnInterrupt.GIVE_UP);
  }

  public @Nullable String variable(String name) {
    return environment.get(name) instanceof String value && !value.isEmpty() ? value : null;
  }

  public Path resolve(String path) {
    return workingDirectory.resolve(path).normalize();
  }

  public @Nullable Path inHome(String path) {
    return variable("HOME") instanceof String home ? resolve(home).resolve(path) : null;
  }

  /** What a program prints. It may prompt on the terminal, and stops with the installation. */
  public byte[] run(Program program, byte[] input) throws IOException {
    try {
      return program.onTerminal().run(cancellation, _ -> input).orThrow();
    } catch (IOException e) {
      throw new IOException(FailureWords.withoutPasswords(String.valueOf(e.getMessage())), e);
    }
  }

  public int number(String name, int fallback) {
    return variable(name) instanceof String text && text.matches("\\d{1,6}")
        ? Integer.parseInt(text)
        : fallback;
  }
}
