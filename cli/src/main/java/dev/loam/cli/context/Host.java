package dev.loam.cli.context;

import dev.loam.model.process.UserStreams;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The process that loam runs in. Tests supply one of their own. */
public record Host(
    Path directory,
    Map<String, String> environment,
    InputStream in,
    OutputStream out,
    OutputStream err,
    Keyboard keyboard,
    Signals signals) {
  /** Requests to stop that come from outside. */
  public interface Signals {
    Signals NONE =
        new Signals() {
          @Override
          public void onStop(Runnable handler) {}

          @Override
          public void exitNow() {}
        };

    /** From now on, calls the handler instead of ending the process. */
    void onStop(Runnable handler);

    /** The same, but a hang-up still ends the process. */
    default void onInterrupt(Runnable handler) {
      onStop(handler);
    }

    void exitNow();
  }

  /** For the programs that talk to the user. Only the process itself has a keyboard. */
  public UserStreams user() {
    return keyboard.equals(Keyboard.NONE)
        ? new UserStreams.Relayed(err)
        : new UserStreams.Inherited();
  }

  /** A variable that is set to nothing counts as unset. */
  public @Nullable String variable(String name) {
    return environment.get(name) instanceof String value && !value.isEmpty() ? value : null;
  }
}
