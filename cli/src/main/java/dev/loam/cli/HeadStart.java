package dev.loam.cli;

import dev.loam.values.codec.Hashes;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Sets up, on another processor, the slow parts of the JDK that nearly every command soon needs.
 */
final class HeadStart {
  private HeadStart() {}

  static void begin() {
    Thread.ofPlatform().daemon().name("head start").start(HeadStart::run);
  }

  private static void run() {
    // The JSON parser needs this class, which works out a table of huge powers.
    var _ = BigDecimal.valueOf(0);
    var _ = Hashes.start("SHA-256");
    // Starting a provider asks for a logger, and the search for one opens every jar.
    if (Files.exists(Path.of(".terraform.lock.hcl"))) {
      var _ = System.LoggerFinder.getLoggerFinder();
    }
  }
}
