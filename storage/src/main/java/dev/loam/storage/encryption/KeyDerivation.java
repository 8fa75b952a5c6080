package dev.loam.storage.encryption;

import dev.loam.values.codec.Hashes;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;

/**
 * PBKDF2 with HMAC, as in RFC 8018. The JDK's takes only text, which a chained key is not, and it
 * hashes the padded key again in every round, which doubles the time.
 */
public final class KeyDerivation {
  private KeyDerivation() {}

  /** {@code hash} is SHA-256 or SHA-512. */
  public static byte[] pbkdf2(String hash, byte[] passphrase, byte[] salt, int rounds, int length) {
    MessageDigest inner = keyed(hash, passphrase, 0x36);
    MessageDigest outer = keyed(hash, passphrase, 0x5c);
    int size = inner.getDigestLength();
    byte[] key = new byte[length];
    for (int start = 0; start < length; start += size) {
      byte[] link = ByteBuffer.allocate(salt.length + 4).put(salt).putInt(start / size + 1).array();
      int wanted = Math.min(size, length - start);
      for (int round = 0; round < rounds; round++) {
        link = finish(outer, finish(inner, link));
        for (int i = 0; i < wanted; i++) {
          key[start + i] ^= link[i];
        }
      }
    }
    return key;
  }

  private static MessageDigest keyed(String hash, byte[] passphrase, int pad) {
    MessageDigest digest = Hashes.start(hash);
    int blockSize = 2 * digest.getDigestLength();
    byte[] block =
        Arrays.copyOf(
            passphrase.length > blockSize ? digest.digest(passphrase) : passphrase, blockSize);
    for (byte each : block) {
      digest.update((byte) (each ^ pad));
    }
    return digest;
  }

  private static byte[] finish(MessageDigest start, byte[] rest) {
    try {
      return ((MessageDigest) start.clone()).digest(rest);
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}
