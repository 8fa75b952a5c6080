package dev.loam.storage.encryption;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.junit.jupiter.api.Test;

class KeyDerivationTest {
  @Test
  void agreesWithTheJdk() throws Exception {
    byte[] salt = "some salt".getBytes(UTF_8);
    for (int bits : new int[] {256, 512}) {
      for (int letters : new int[] {1, 32, 33, 64, 65, 200}) {
        for (int length : new int[] {1, 32, 33, 64, 130}) {
          String passphrase = "é".repeat(letters);
          assertThat(
                  KeyDerivation.pbkdf2("SHA-" + bits, passphrase.getBytes(UTF_8), salt, 3, length))
              .isEqualTo(
                  SecretKeyFactory.getInstance("PBKDF2WithHmacSHA" + bits)
                      .generateSecret(new PBEKeySpec(passphrase.toCharArray(), salt, 3, 8 * length))
                      .getEncoded());
        }
      }
    }
  }
}
