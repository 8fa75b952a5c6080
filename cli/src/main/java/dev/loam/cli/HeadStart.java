package dev.loam.cli;

import dev.loam.net.http.Http;
import dev.loam.values.codec.Hashes;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Sets up, on another processor, the slow parts of the JDK that nearly every command soon needs.
 */
final class HeadStart {
  private HeadStart() {}

  static void begin(boolean online) {
    Thread.ofPlatform().daemon().name("head start").start(() -> run(online));
  }

  private static void run(boolean online) {
    // The JSON parser needs this class, which works out a table of huge powers.
    var _ = BigDecimal.valueOf(0);
    var _ = Hashes.start("SHA-256");
    if (online) {
      Http.prepare();
    } else if (Files.exists(Path.of(".terraform.lock.hcl"))) {
      // Starting a provider asks for a logger, and the search for one opens every jar.
      var _ = System.LoggerFinder.getLoggerFinder();
    }
  }
}
