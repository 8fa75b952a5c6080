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
    Thread.Builder threads = Thread.ofPlatform().daemon().name("head start");
    if (online) {
      threads.start(HeadStart::findLogger);
    }
    threads.start(() -> {
      var _ = Hashes.start("SHA-256");
      if (online) {
        Http.prepare();
      } else if (new File(folder, ".terraform.lock.hcl").exists()) {
        findLogger();
      }
    });
  }

  /** Starting a provider or an HTTP client asks for one, and the search opens every jar. */
  private static void findLogger() {
    var _ = System.LoggerFinder.getLoggerFinder();
  }
}
