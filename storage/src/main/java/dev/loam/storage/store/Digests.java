package dev.loam.storage.store;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The hashes that stores and journals use to tell one content from another. */
public final class Digests {
  private Digests() {}

  public static byte[] md5(byte[] content) {
    return digest("MD5").digest(content);
  }

  public static byte[] sha256(byte[] content) {
    return digest("SHA-256").digest(content);
  }

  /** Of the first bytes only, in hexadecimal. */
  public static String sha256(byte[] content, int length) {
    MessageDigest digest = digest("SHA-256");
    digest.update(content, 0, length);
    return HexFormat.of().formatHex(digest.digest());
  }

  public static MessageDigest digest(String algorithm) {
    try {
      return MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }
}
