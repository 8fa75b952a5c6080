package dev.loam.storage.encryption;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.net.ServiceSettings;
import dev.loam.storage.remote.SettingsSchema;
import dev.loam.values.Type;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** {@code method "aes_gcm"}: a random nonce, the ciphertext, and the tag. */
final class AesGcm implements EncryptionMethod {
  static final ObjectSchema SCHEMA = new SettingsSchema().of(Type.list(Type.NUMBER), "aad").build();
  private static final int NONCE = 12;
  private static final int TAG = 16;

  private final SecretKeySpec key;
  private final byte[] associated;
  private final SecureRandom random = new SecureRandom();

  AesGcm(ServiceSettings settings, byte @Nullable [] key) {
    if (key == null) {
      throw settings.invalid("It needs \"keys\".");
    }
    if (key.length != 16 && key.length != 24 && key.length != 32) {
      throw settings.invalid(
          "AES needs a key of 16, 24 or 32 bytes, and the key provider gives " + key.length + ".");
    }
    this.key = new SecretKeySpec(key, "AES");
    byte[] given =
        settings.has("aad") ? Octets.of(settings.values().attribute("aad")) : new byte[0];
    if (given == null) {
      throw settings.invalid("\"aad\" must be a list of whole numbers from 0 to 255.");
    }
    associated = given;
  }

  @Override
  public byte[] encrypt(byte[] content) {
    byte[] nonce = new byte[NONCE];
    random.nextBytes(nonce);
    byte[] encrypted = Arrays.copyOf(nonce, NONCE + content.length + TAG);
    try {
      cipher(Cipher.ENCRYPT_MODE, nonce).doFinal(content, 0, content.length, encrypted, NONCE);
      return encrypted;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public byte[] decrypt(byte[] encrypted) {
    if (encrypted.length < NONCE + TAG) {
      throw new DiagnosticException("Decryption failed", "The data is cut short.");
    }
    try {
      return cipher(Cipher.DECRYPT_MODE, encrypted)
          .doFinal(encrypted, NONCE, encrypted.length - NONCE);
    } catch (GeneralSecurityException e) {
      throw new DiagnosticException(
          "Decryption failed",
          "The passphrase, key or \"aad\" is wrong, or the data has been altered.");
    }
  }

  private Cipher cipher(int mode, byte[] startsWithNonce) throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(mode, key, new GCMParameterSpec(8 * TAG, startsWithNonce, 0, NONCE));
    cipher.updateAAD(associated);
    return cipher;
  }
}
