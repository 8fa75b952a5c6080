package dev.loam.storage.encryption;

import dev.loam.hcl.source.DiagnosticException;

/** A way to encrypt, with its key. Failures are {@link DiagnosticException}s. */
interface EncryptionMethod {
  byte[] encrypt(byte[] content);

  byte[] decrypt(byte[] encrypted);

  /** {@code method "unencrypted"}, whose content is never put in an envelope. */
  record None() implements EncryptionMethod {
    @Override
    public byte[] encrypt(byte[] content) {
      return content;
    }

    @Override
    public byte[] decrypt(byte[] encrypted) {
      throw new DiagnosticException("Decryption failed", "It reads only what is not encrypted.");
    }
  }
}
