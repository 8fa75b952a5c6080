package dev.loam.cli;

import dev.loam.cli.context.Keyboard;
import java.io.Console;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.function.Supplier;

/**
 * The process's terminal. {@link Console#readPassword} is of no use here: it is absent once output
 * is piped, as to {@code tee}, and an interrupt would leave the echo off.
 */
final class ProcessKeyboard implements Keyboard {
  @Override
  public boolean isInteractive() {
    return System.console() instanceof Console console && console.isTerminal();
  }

  @Override
  public <T> T unseen(Supplier<T> reading) {
    if (!stty("-echo")) {
      return reading.get();
    }
    Thread restore = new Thread(() -> stty("echo"));
    Runtime.getRuntime().addShutdownHook(restore);
    try {
      return reading.get();
    } finally {
      stty("echo");
      Runtime.getRuntime().removeShutdownHook(restore);
    }
  }

  /** False if standard input is not a terminal. */
  private static boolean stty(String setting) {
    try {
      return new ProcessBuilder("/bin/sh", "-c", "trap '' INT; command -p stty " + setting)
              .redirectInput(Redirect.INHERIT)
              .redirectError(Redirect.DISCARD)
              .start()
              .onExit()
              .join()
              .exitValue()
          == 0;
    } catch (IOException e) {
      return false;
    }
  }
}
