package dev.loam.cli;

import dev.loam.cli.context.Host;
import dev.loam.functions.FileDigests;
import dev.loam.model.process.JarSearches;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.nio.file.Path;
import java.util.List;

/** The process's entry point: the only place that touches its streams, environment and signals. */
public final class Main {
  private Main() {}

  public static void main(String[] commandLine) {
    prepare();
    // System.exit would first search every jar for a logger, and nothing is left open.
    Runtime.getRuntime().halt(Loam.run(host(), List.of(commandLine)));
  }

  /** What kind of run the launcher expects, by the name of its start-up cache. */
  static String expected() {
    return System.getProperty("loam.expects", "general");
  }

  static void prepare() {
    if (!expected().equals("version")) {
      JarSearches.forestall();
      HeadStart.begin(expected().equals("remote"));
      HeapKeeper.start();
      CarrierKeeper.start();
      FileDigests.accelerate(HashingProcess::hash);
    }
  }

  static Host host() {
    return new Host(
        Path.of("").toAbsolutePath(),
        OuterEnvironment.restore(System.getenv()),
        new FileInputStream(FileDescriptor.in),
        new FileOutputStream(FileDescriptor.out),
        new FileOutputStream(FileDescriptor.err),
        new ProcessKeyboard(),
        new ProcessSignals());
  }
}
