package dev.loam.functions;

import static dev.loam.functions.Definitions.refusal;

import dev.loam.hcl.eval.FunctionException;
import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.spec.KeySpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.RSAPrivateKeySpec;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Cipher;

/** RSA decryption with a PEM key in PKCS #1, PKCS #8 or OpenSSH form. */
final class Rsa {
  private static final Pattern PEM =
      Pattern.compile("-----BEGIN (RSA |OPENSSH |)PRIVATE KEY-----([A-Za-z0-9+/=\\s]*)-----END ");

  /** The fields of a PKCS #8 key before its bytes: version 0 and the algorithm rsaEncryption. */
  private static final String PKCS8_FIELDS = "020100300d06092a864886f70d0101010500";

  private Rsa() {}

  @SuppressWarnings("InsecureCryptoUsage") // The padding is that of the ciphertexts users have.
  static byte[] decrypt(byte[] ciphertext, String pem) {
    PrivateKey key = readKey(pem);
    try {
      Cipher cipher = Cipher.getInstance("RSA/ECB/PKCS1Padding");
      cipher.init(Cipher.DECRYPT_MODE, key);
      return cipher.doFinal(ciphertext);
    } catch (GeneralSecurityException failure) {
      throw refusal(0, "it was not encrypted for this key");
    }
  }

  private static PrivateKey readKey(String pem) {
    Matcher block = PEM.matcher(pem);
    if (!block.find()) {
      throw unusable();
    }
    try {
      byte[] body = Base64.getMimeDecoder().decode(block.group(2));
      KeySpec spec =
          switch (block.group(1)) {
            case "RSA " -> fromPkcs1(body);
            case "OPENSSH " -> fromOpenSsh(ByteBuffer.wrap(body));
            default -> new PKCS8EncodedKeySpec(body);
          };
      return KeyFactory.getInstance("RSA").generatePrivate(spec);
    } catch (GeneralSecurityException
        | IllegalArgumentException
        | BufferUnderflowException failure) {
      throw unusable();
    }
  }

  private static KeySpec fromPkcs1(byte[] key) {
    byte[] fields = HexFormat.of().parseHex(PKCS8_FIELDS);
    ByteBuffer wrapped = ByteBuffer.allocate(8 + fields.length + key.length);
    wrapped.putShort((short) 0x3082).putShort((short) (wrapped.capacity() - 4)).put(fields);
    return new PKCS8EncodedKeySpec(
        wrapped.putShort((short) 0x0482).putShort((short) key.length).put(key).array());
  }

  // "openssh-key-v1\0" cipher kdf kdf-options count public-key private-section
  // private-section = check check type modulus public-exponent private-exponent ...
  private static KeySpec fromOpenSsh(ByteBuffer file) {
    file.position("openssh-key-v1\0".length());
    requireField(file, "none");
    field(file);
    field(file);
    file.getInt();
    field(file);
    ByteBuffer section = ByteBuffer.wrap(field(file)).position(8);
    requireField(section, "ssh-rsa");
    BigInteger modulus = new BigInteger(field(section));
    field(section);
    return new RSAPrivateKeySpec(modulus, new BigInteger(field(section)));
  }

  private static void requireField(ByteBuffer buffer, String expected) {
    if (!Arrays.equals(field(buffer), TextBytes.of(expected))) {
      throw unusable();
    }
  }

  private static byte[] field(ByteBuffer buffer) {
    byte[] bytes = new byte[Math.clamp(buffer.getInt(), 0, buffer.capacity())];
    buffer.get(bytes);
    return bytes;
  }

  private static FunctionException unusable() {
    return refusal(1, "it is not an RSA private key in PEM form without a passphrase");
  }
}
