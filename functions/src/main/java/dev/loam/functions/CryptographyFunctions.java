package dev.loam.functions;

import static dev.loam.functions.Definitions.neverNull;
import static dev.loam.functions.Definitions.onText;
import static dev.loam.functions.Definitions.onTexts;
import static dev.loam.functions.Definitions.refusal;
import static dev.loam.functions.Definitions.whole;

import at.favre.lib.crypto.bcrypt.BCrypt;
import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.Parameter;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;

/** Hashes, identifiers and decryption. */
final class CryptographyFunctions {
  private static final int DEFAULT_COST = 10;
  private static final int MAX_PASSWORD_BYTES = 72;

  private CryptographyFunctions() {}

  static Function create(String name, FunctionContext context) {
    return switch (name) {
      case "bcrypt" ->
          neverNull("Hashes a password with a random salt. The result is unknown until apply.")
              .parameter("str", Type.STRING)
              .variadic(Parameter.of("cost", Type.NUMBER))
              .returns(Type.STRING)
              .build((arguments, type) -> context.pure() ? Value.unknown(type) : bcrypt(arguments));
      case "uuid" ->
          neverNull("Makes a random identifier, which is unknown until apply.")
              .returns(Type.STRING)
              .build((_, type) ->
                  context.pure() ? Value.unknown(type) : Value.of(UUID.randomUUID().toString()));
      case "uuidv5" ->
          onTexts(
              "Derives a version 5 UUID from a namespace and a name.",
              "namespace",
              "name",
              CryptographyFunctions::uuidV5);
      case "rsadecrypt" ->
          onTexts(
              "Decrypts Base64 ciphertext, padded by PKCS #1 v1.5, with an RSA private key.",
              "ciphertext",
              "privatekey",
              (ciphertext, key) ->
                  TextBytes.text(
                      Rsa.decrypt(TextBytes.fromBase64(ciphertext), key),
                      "what it decrypts to is not UTF-8 text"));
      default -> {
        Digest digest = Digest.named(name);
        yield onText(digest.describe("a string"), "str", digest::ofText);
      }
    };
  }

  private static Value bcrypt(List<Value> arguments) {
    if (arguments.size() > 2) {
      throw refusal(2, "only one cost may be given");
    }
    long cost = arguments.size() == 2 ? whole(arguments, 1) : DEFAULT_COST;
    if (cost > BCrypt.MAX_COST) {
      throw refusal(1, "it must be at most " + BCrypt.MAX_COST);
    }
    byte[] password = TextBytes.of(arguments.getFirst().asString());
    if (password.length > MAX_PASSWORD_BYTES) {
      throw refusal(0, "it must be at most " + MAX_PASSWORD_BYTES + " bytes long");
    }
    byte[] hash =
        BCrypt.withDefaults().hash(cost < BCrypt.MIN_COST ? DEFAULT_COST : (int) cost, password);
    return Value.of(new String(hash, StandardCharsets.US_ASCII));
  }

  private static String uuidV5(String namespace, String name) {
    MessageDigest digest = Digest.named("sha1").start();
    digest.update(HexFormat.of().parseHex(namespaceDigits(namespace)));
    ByteBuffer hash = ByteBuffer.wrap(digest.digest(TextBytes.of(name)));
    // The version and the variant replace some bits of the hash (RFC 9562, section 5.5).
    return new UUID(
            (hash.getLong() & ~0xF000L) | 0x5000L, (hash.getLong() & (-1L >>> 2)) | Long.MIN_VALUE)
        .toString();
  }

  private static String namespaceDigits(String namespace) {
    String uuid =
        switch (namespace) {
          case "dns" -> "6ba7b810-9dad-11d1-80b4-00c04fd430c8";
          case "url" -> "6ba7b811-9dad-11d1-80b4-00c04fd430c8";
          case "oid" -> "6ba7b812-9dad-11d1-80b4-00c04fd430c8";
          case "x500" -> "6ba7b814-9dad-11d1-80b4-00c04fd430c8";
          default -> namespace.replaceFirst("^(?i:urn:uuid:)(.{36})$|^\\{(.{36})}$", "$1$2");
        };
    if (!uuid.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|\\p{XDigit}{32}")) {
      throw refusal(0, "it must be dns, url, oid, x500 or a UUID");
    }
    return uuid.replace("-", "");
  }
}
