package dev.loam.cli;

import dev.loam.cli.context.Host;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The process's entry point: the only place that touches its streams, environment and signals. */
public final class Main {
  /** Where the launcher keeps the locale setting that it had to change for the JVM. */
  private static final String OUTER_LOCALE = "LOAM_OUTER_LC_ALL";

  private Main() {}

  public static void main(String[] commandLine) {
    // System.exit would first search every jar for a logger, and nothing is left open.
    Runtime.getRuntime().halt(Loam.run(host(), List.of(commandLine)));
  }

  static Host host() {
    Map<String, String> environment = new HashMap<>(System.getenv());
    if (environment.remove(OUTER_LOCALE) instanceof String outer) {
      environment.compute("LC_ALL", (_, _) -> outer.isEmpty() ? null : outer);
    }
    return new Host(
        Path.of("").toAbsolutePath(),
        Collections.unmodifiableMap(environment),
        new FileInputStream(FileDescriptor.in),
        new FileOutputStream(FileDescriptor.out),
        new FileOutputStream(FileDescriptor.err),
        new ProcessKeyboard(),
        new ProcessSignals());
  }
}
