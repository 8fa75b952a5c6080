package dev.loam.cli.setup;

import dev.loam.cli.Sandbox;
import dev.loam.cli.TestTools;
import dev.loam.install.lock.LockFile;
import dev.loam.install.site.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A registry that has released acme/thing 1.0.0, and a folder that needs it. */
abstract class RegistryFixture {
  static final String ZIP = LoopbackRegistry.zipPath("1.0.0", Platform.current());

  @TempDir Path temporary;
  LoopbackRegistry registry;
  Sandbox sandbox;
  byte[] sums;

  @BeforeEach
  void start() throws IOException {
    registry = new LoopbackRegistry();
    sandbox = registry.sandbox(temporary.resolve("loam"));
    sums = registry.releaseProvider("1.0.0", "first");
  }

  @AfterEach
  void stop() {
    registry.close();
  }

  /** Another folder, for real Terraform. */
  Sandbox peer() throws IOException {
    TestTools.need("terraform");
    return registry.sandbox(temporary.resolve("peer"));
  }

  String failure(String... words) {
    return sandbox.loam(List.of(words), "").expect(1).folded();
  }

  static String lockOf(Sandbox folder) throws IOException {
    return Files.readString(folder.folder.resolve(LockFile.NAME)).replaceAll("(?m)^#.*\n", "");
  }

  static void configure(Sandbox folder, String settings) throws IOException {
    folder.write("../home/.terraformrc", settings);
  }
}
