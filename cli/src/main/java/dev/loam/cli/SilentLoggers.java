package dev.loam.cli;

import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's own log, which loam does not show. The JDK looks for such a service before it starts a
 * process or a connection, and would open every jar if the first ones did not have it.
 */
public sealed class SilentLoggers extends System.LoggerFinder {
  /** The JDK goes on looking until it has found a second one, which it then ignores. */
  public static final class Spare extends SilentLoggers {}

  private record Silent(String getName) implements System.Logger {
    @Override
    public boolean isLoggable(Level level) {
      return false;
    }

    @Override
    public void log(
        Level level,
        @Nullable ResourceBundle bundle,
        @Nullable String message,
        @Nullable Throwable thrown) {}

    @Override
    public void log(
        Level level,
        @Nullable ResourceBundle bundle,
        @Nullable String format,
        Object @Nullable ... values) {}
  }

  @Override
  public System.Logger getLogger(String name, Module module) {
    return new Silent(name);
  }
}
