package dev.loam.engine.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.model.Bytes;
import dev.loam.values.codec.Hashes;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.Map;

/**
 * Makes a baseline's digests, of 63 bits. The last bit says that a digest stands for something with
 * a secret in it, of which it tells nothing. For one thread.
 */
final class Salted {
  static final long SECRET = 1;

  /** The part under which a container's keys are kept. With it, all its other parts are too. */
  static final String SHAPE = "#";

  private static final int LONGEST_REMEMBERED = 64;

  private final byte[] salt;
  private final MessageDigest sha = Hashes.start("SHA-256");
  private final Map<String, Long> remembered = new HashMap<>();

  Salted(Bytes salt) {
    this.salt = salt.array();
  }

  long of(String text) {
    if (remembered.get(text) instanceof Long known) {
      return known;
    }
    sha.update(salt);
    long digest = ByteBuffer.wrap(sha.digest(text.getBytes(UTF_8))).getLong() & ~SECRET;
    if (text.length() <= LONGEST_REMEMBERED) {
      remembered.put(text, digest);
    }
    return digest;
  }

  /** The name under which a part of something is kept. */
  long part(long whole, String key) {
    return join(whole, of(key));
  }

  /** Both are salted digests already, so mixing them is enough. */
  static long join(long first, long second) {
    long mixed = first * 0x9e3779b97f4a7c15L + Long.rotateLeft(second, 29);
    mixed = (mixed ^ (mixed >>> 30)) * 0xbf58476d1ce4e5b9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
    return ((mixed ^ (mixed >>> 31)) & ~SECRET) | ((first | second) & SECRET);
  }

  static boolean holdsSecret(long digest) {
    return (digest & SECRET) != 0;
  }
}
