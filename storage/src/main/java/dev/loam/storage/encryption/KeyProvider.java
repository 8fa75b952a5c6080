package dev.loam.storage.encryption;

import dev.loam.net.ServiceSettings;
import java.security.SecureRandom;

/** A source of keys. Failures are {@link DiagnosticException}s. */
interface KeyProvider {
  /** {@code meta} is JSON, which is stored in the clear beside what the key encrypts. */
  @SuppressWarnings("ArrayRecordComponent") // Keys are never compared or printed.
  record Key(byte[] bytes, byte[] meta) {}

  Key newKey();

  /** The key that came with this metadata. Throws a {@link FormatException} if that is damaged. */
  byte[] storedKey(byte[] meta);

  /**
   * How long a new key will be or, where only asking would tell, a length that any method takes.
   */
  default int keyLength() {
    return 32;
  }

  static byte[] randomBytes(int length) {
    byte[] bytes = new byte[length];
    new SecureRandom().nextBytes(bytes);
    return bytes;
  }

  /** The {@code key_length} of a provider that makes keys itself, and has a service wrap them. */
  static int requiredLength(ServiceSettings settings) {
    int length = settings.countOr(0, "key_length");
    if (length < 1 || length > 1024) {
      throw settings.invalid("It needs a \"key_length\" from 1 to 1024.");
    }
    return length;
  }
}
