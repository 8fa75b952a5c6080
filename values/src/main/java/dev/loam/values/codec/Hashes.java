package dev.loam.values.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.values.Internal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;

/** Hashes by the names that every JDK knows, so that none can be missing. */
@Internal
public final class Hashes {
  private static final int BLOCK = 64;

  private Hashes() {}

  public static MessageDigest start(String algorithm) {
    try {
      return MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }

  public static byte[] md5(byte[] content) {
    return start("MD5").digest(content);
  }

  public static byte[] sha256(byte[] content) {
    return start("SHA-256").digest(content);
  }

  /** Of the first bytes only, in hexadecimal. */
  public static String sha256(byte[] content, int length) {
    MessageDigest digest = start("SHA-256");
    digest.update(content, 0, length);
    return HexFormat.of().formatHex(digest.digest());
  }

  /** Reads it a piece at a time. */
  public static byte[] ofFile(Path file, String algorithm) throws IOException {
    MessageDigest digest = start(algorithm);
    byte[] buffer = new byte[1 << 16];
    try (InputStream in = Files.newInputStream(file)) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        digest.update(buffer, 0, count);
      }
    }
    return digest.digest();
  }

  public static String hex(String algorithm, byte[] content) {
    return HexFormat.of().formatHex(start(algorithm).digest(content));
  }

  /**
   * RFC 2104, with SHA-256. The JDK's own first reads its policy files, for longer than a request
   * takes.
   */
  public static byte[] hmac(byte[] key, String text) {
    byte[] block = Arrays.copyOf(key.length > BLOCK ? sha256(key) : key, BLOCK);
    return keyed(block, 0x5c, keyed(block, 0x36, text.getBytes(UTF_8)));
  }

  private static byte[] keyed(byte[] block, int pad, byte[] content) {
    ByteBuffer joined = ByteBuffer.allocate(BLOCK + content.length);
    for (byte each : block) {
      joined.put((byte) (each ^ pad));
    }
    return sha256(joined.put(content).array());
  }
}
