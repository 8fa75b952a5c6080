package dev.loam.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.net.Document;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.interfaces.ECPrivateKey;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;

/** Signs JSON Web Tokens, with an RSA key or one on the curve P-256. */
public final class Jwt {
  private Jwt() {}

  public static String sign(Map<String, ?> header, Map<String, ?> claims, PrivateKey key)
      throws IOException {
    boolean curve = key instanceof ECPrivateKey;
    Map<String, Object> whole = new HashMap<>(header);
    whole.put("alg", curve ? "ES256" : "RS256");
    whole.putIfAbsent("typ", "JWT");
    String signed = encode(Document.json(whole)) + "." + encode(Document.json(claims));
    try {
      Signature signature =
          Signature.getInstance(curve ? "SHA256withECDSAinP1363Format" : "SHA256withRSA");
      signature.initSign(key);
      signature.update(signed.getBytes(UTF_8));
      return signed + "." + encode(signature.sign());
    } catch (GeneralSecurityException e) {
      throw new IOException("the private key is not one that can sign a token", e);
    }
  }

  public static String encode(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }
}
