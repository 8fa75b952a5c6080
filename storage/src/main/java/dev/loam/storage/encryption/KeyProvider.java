package dev.loam.storage.encryption;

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
}
