package dev.loam.cli;

import dev.loam.net.http.Http;
import dev.loam.values.codec.Hashes;
import java.io.File;

/**
 * Sets up, on another processor, the slow parts of the JDK that nearly every command soon needs.
 */
final class HeadStart {
  private HeadStart() {}

  static void begin(boolean online, String folder) {
    Thread.ofPlatform().daemon().name("head start").start(() -> run(online, folder));
  }

  private static void run(boolean online, String folder) {
    var _ = Hashes.start("SHA-256");
    if (online) {
      Http.prepare();
    } else if (new File(folder, ".terraform.lock.hcl").exists()) {
      // Starting a provider asks for a logger, and the search for one opens every jar.
      var _ = System.LoggerFinder.getLoggerFinder();
    }
  }
}
