package dev.loam.functions;

import dev.loam.values.codec.Hashes;
import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Locale;

/** A hash algorithm and how its result is written. */
record Digest(String algorithm, boolean base64) {
  /** The digest that a function such as {@code base64sha256} computes. */
  static Digest named(String name) {
    return new Digest(
        name.replace("base64", "").replace("sha", "SHA-").toUpperCase(Locale.ROOT),
        name.startsWith("base64"));
  }

  String describe(String subject) {
    return "Gives the "
        + algorithm
        + " hash of "
        + subject
        + ", in "
        + (base64 ? "Base64." : "hexadecimal.");
  }

  MessageDigest start() {
    return Hashes.start(algorithm);
  }

  String ofText(String text) {
    return write(start().digest(TextBytes.of(text)));
  }

  String ofFile(Path file) throws IOException {
    return write(FileDigests.of(file, algorithm));
  }

  private String write(byte[] hash) {
    return base64 ? TextBytes.base64(hash) : HexFormat.of().formatHex(hash);
  }
}
