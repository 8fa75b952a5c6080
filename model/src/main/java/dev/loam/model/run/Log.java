package dev.loam.model.run;

import java.util.function.Supplier;

/**
 * The levelled log that {@code TF_LOG} turns on. Text from elsewhere goes through {@link #quote}.
 */
public interface Log {
  enum Level {
    TRACE,
    DEBUG,
    INFO,
    WARN,
    ERROR
  }

  Log OFF =
      new Log() {
        @Override
        public boolean isEnabled(Level level) {
          return false;
        }

        @Override
        public void write(Level level, String message) {}
      };

  boolean isEnabled(Level level);

  /** Writes the message if its level is enabled. */
  void write(Level level, String message);

  /** A value, or the words of a provider or a library, with secrets masked. */
  default String quote(String text) {
    return text;
  }

  default void debug(Supplier<String> message) {
    if (isEnabled(Level.DEBUG)) {
      write(Level.DEBUG, message.get());
    }
  }

  default void trace(Supplier<String> message) {
    if (isEnabled(Level.TRACE)) {
      write(Level.TRACE, message.get());
    }
  }
}
