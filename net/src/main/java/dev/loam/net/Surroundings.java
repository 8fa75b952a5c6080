package dev.loam.net;

import dev.loam.model.process.UserStreams;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.Log;
import dev.loam.model.run.Secrets;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that a request may know of the machine and the run. Nothing is read from the process. */
public record Surroundings(
    Path workingDirectory,
    Map<String, String> environment,
    Log log,
    Secrets secrets,
    Cancellation cancellation,
    UserStreams user,
    OnInterrupt onInterrupt) {
  /** What becomes of requests once the run is asked to stop. */
  public enum OnInterrupt {
    /** They end at once. */
    GIVE_UP,
    /** They go on, with few retries, because a state must still be saved and unlocked. */
    WIND_UP
  }

  /** What ends a program that gets credentials. Winding up may need new ones. */
  public Cancellation stopsPrograms() {
    return onInterrupt == OnInterrupt.GIVE_UP ? cancellation : new Cancellation();
  }

  /** The first of these variables that is set to something. */
  public @Nullable String variable(String... names) {
    for (String name : names) {
      if (environment.get(name) instanceof String text && !text.isEmpty()) {
        return text;
      }
    }
    return null;
  }

  /** A path that the user gave, which may start with {@code ~/}. */
  public Path path(String text) {
    return text.startsWith("~/") && variable("HOME") instanceof String home
        ? workingDirectory.resolve(Path.of(home, text.substring(2)))
        : workingDirectory.resolve(text);
  }
}
