package dev.loam.cli;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The real providers and the peer that {@code scripts/install-test-tools} installs. A test that
 * needs a missing one is skipped.
 */
public final class TestTools {
  public static final Path ROOT = Path.of(System.getProperty("loam.root"));
  public static final Path HOME =
      System.getenv("LOAM_TEST_TOOLS") != null
          ? Path.of(System.getenv("LOAM_TEST_TOOLS"))
          : Path.of(
              System.getenv().getOrDefault("XDG_CACHE_HOME", System.getenv("HOME") + "/.cache"),
              "loam-test-tools");
  public static final Path MIRROR = HOME.resolve("providers/plugins");

  private TestTools() {}

  /** {@code tool} is a folder of the tools, such as "providers", or an absolute path. */
  public static Path need(String tool) {
    assumeTrue(
        Files.exists(HOME.resolve(tool)), tool + " is missing; run scripts/install-test-tools");
    return HOME.resolve(tool);
  }

  public static int freePort() throws IOException {
    try (java.net.ServerSocket socket =
        new java.net.ServerSocket(0, 1, java.net.InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
