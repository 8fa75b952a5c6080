package dev.loam.cli;

import dev.loam.net.http.Http;
import dev.loam.values.codec.Hashes;

/**
 * Sets up, on another processor, the slow parts of the JDK that nearly every command soon needs.
 */
final class HeadStart {
  private HeadStart() {}

  static void begin(boolean online) {
    Thread.ofPlatform().daemon().name("head start").start(() -> run(online));
  }

  private static void run(boolean online) {
    var _ = Hashes.start("SHA-256");
    if (online) {
      Http.prepare();
    }
  }
}
