package dev.loam.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;

/** The hashes that signatures and the names of cached tokens are made of. */
public final class Hashes {
  private static final int BLOCK = 64;

  private Hashes() {}

  public static byte[] of(String algorithm, byte[] content) {
    try {
      return MessageDigest.getInstance(algorithm).digest(content);
    } catch (GeneralSecurityException e) {
      throw new AssertionError(e);
    }
  }

  public static String hex(String algorithm, byte[] content) {
    return HexFormat.of().formatHex(of(algorithm, content));
  }

  /**
   * RFC 2104, with SHA-256. The JDK's own first reads its policy files, for longer than a request
   * takes.
   */
  public static byte[] hmac(byte[] key, String text) {
    byte[] block = Arrays.copyOf(key.length > BLOCK ? of("SHA-256", key) : key, BLOCK);
    return keyed(block, 0x5c, keyed(block, 0x36, text.getBytes(UTF_8)));
  }

  private static byte[] keyed(byte[] block, int pad, byte[] content) {
    ByteBuffer joined = ByteBuffer.allocate(BLOCK + content.length);
    for (byte each : block) {
      joined.put((byte) (each ^ pad));
    }
    return of("SHA-256", joined.put(content).array());
  }
}
