package dev.loam.testprovider;

import dev.loam.model.address.ProviderSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Writes the fake provider into a filesystem mirror, as scripts that run it with this JVM and class
 * path.
 */
public final class FakeMirror {
  public static final ProviderSource SIX = new ProviderSource("example.test", "loam", "fake");
  public static final ProviderSource FIVE = new ProviderSource("example.test", "loam", "fakefive");
  public static final String VERSION = "1.0.0";

  private FakeMirror() {}

  /** Installs both {@link #SIX} and {@link #FIVE}. */
  public static void install(Path mirror) throws IOException {
    for (ProviderSource source : List.of(SIX, FIVE)) {
      List<String> command =
          List.of(
              Path.of(System.getProperty("java.home"), "bin", "java").toString(),
              "-XX:+UseSerialGC",
              "-XX:TieredStopAtLevel=1",
              "-XX:-UsePerfData",
              "-XX:+UnlockDiagnosticVMOptions",
              "-XX:-BytecodeVerificationRemote",
              "-XX:-PrintWarnings",
              "-Xlog:disable",
              "--sun-misc-unsafe-memory-access=allow",
              "--enable-native-access=ALL-UNNAMED",
              "-cp",
              System.getProperty("java.class.path"),
              "dev.loam.testprovider.FakeProcess",
              source.equals(SIX) ? "6" : "5");
      Path file = executable(mirror, source);
      Files.createDirectories(file.getParent());
      Files.writeString(
          file,
          command.stream()
              .map(word -> "'" + word.replace("'", "'\\''") + "'")
              .collect(Collectors.joining(" ", "#!/bin/sh\nexec ", "\n")));
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
    }
  }

  public static Path executable(Path mirror, ProviderSource source) {
    String platform =
        "linux_" + (System.getProperty("os.arch").equals("aarch64") ? "arm64" : "amd64");
    return mirror.resolve(
        source.toString(),
        VERSION,
        platform,
        "terraform-provider-" + source.type() + "_v" + VERSION);
  }

  /** Installs into the folder that the one argument names. */
  public static void main(String[] arguments) throws IOException {
    install(Path.of(arguments[0]));
  }
}
