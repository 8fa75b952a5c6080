package dev.loam.cli.context;

import java.util.function.Supplier;

/** Where answers are typed, if standard input is a terminal. */
public interface Keyboard {
  Keyboard NONE =
      new Keyboard() {
        @Override
        public boolean isInteractive() {
          return false;
        }

        @Override
        public <T> T unseen(Supplier<T> reading) {
          return reading.get();
        }
      };

  /** Whether standard output is a terminal too. */
  boolean isInteractive();

  /** Keeps what is typed off the screen for as long as {@code reading} takes. */
  <T> T unseen(Supplier<T> reading);
}
