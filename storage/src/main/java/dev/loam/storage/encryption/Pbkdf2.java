package dev.loam.storage.encryption;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loam.model.schema.ObjectSchema;
import dev.loam.net.ServiceSettings;
import dev.loam.storage.format.FormatException;
import dev.loam.storage.remote.SettingsSchema;
import dev.loam.values.Type;
import dev.loam.values.codec.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code key_provider "pbkdf2"}: derives keys from a passphrase, or from another provider's key.
 */
final class Pbkdf2 implements KeyProvider {
  static final ObjectSchema SCHEMA =
      new SettingsSchema()
          .secrets("passphrase")
          .texts("hash_function")
          .of(Type.NUMBER, "iterations", "key_length", "salt_length")
          .build();
  private static final List<String> HASHES = List.of("sha256", "sha512");
  private static final int SHORTEST_PASSPHRASE = 16;
  private static final int FEWEST_ITERATIONS = 200_000;
  private static final int LONGEST = 1 << 16;

  private final byte[] passphrase;
  private final boolean isChained;
  private final String hash;
  private final int iterations;
  private final int keyLength;
  private final int saltLength;

  Pbkdf2(ServiceSettings settings, byte @Nullable [] chained) {
    String given = settings.secret("passphrase");
    if ((given == null) == (chained == null)) {
      throw settings.invalid("It needs either \"passphrase\" or \"chain\", and not both.");
    }
    isChained = chained != null;
    passphrase = given == null ? requireNonNull(chained) : given.getBytes(UTF_8);
    if (passphrase.length < SHORTEST_PASSPHRASE) {
      throw settings.invalid(
          "The passphrase must have at least " + SHORTEST_PASSPHRASE + " characters.");
    }
    hash = settings.textOr("sha512", "hash_function");
    if (!HASHES.contains(hash)) {
      throw settings.invalid("\"hash_function\" must be \"sha256\" or \"sha512\".");
    }
    iterations = settings.countOr(600_000, "iterations");
    if (iterations < FEWEST_ITERATIONS) {
      throw settings.invalid("\"iterations\" must be at least " + FEWEST_ITERATIONS + ".");
    }
    keyLength = settings.countOr(32, "key_length");
    saltLength = settings.countOr(32, "salt_length");
    if (Math.min(keyLength, saltLength) < 1 || Math.max(keyLength, saltLength) > LONGEST) {
      throw settings.invalid(
          "\"key_length\" and \"salt_length\" must be from 1 to " + LONGEST + ".");
    }
  }

  boolean isChained() {
    return isChained;
  }

  @Override
  public int keyLength() {
    return keyLength;
  }

  @Override
  public Key newKey() {
    byte[] salt = KeyProvider.randomBytes(saltLength);
    return new Key(
        derive(hash, salt, iterations, keyLength),
        Json.bytes(out ->
            out.writeStartObject()
                .writeBinaryProperty("salt", salt)
                .writeNumberProperty("iterations", iterations)
                .writeStringProperty("hash_function", hash)
                .writeNumberProperty("key_length", keyLength)
                .writeEndObject()));
  }

  @Override
  public byte[] storedKey(byte[] meta) {
    Members stored = Members.of(meta);
    if (!HASHES.contains(stored.text("hash_function")) || stored.count("key_length") > LONGEST) {
      throw new FormatException("its hash function or key length is unknown");
    }
    return derive(
        stored.text("hash_function"),
        stored.binary("salt"),
        stored.count("iterations"),
        stored.count("key_length"));
  }

  private byte[] derive(String function, byte[] salt, int rounds, int length) {
    return KeyDerivation.pbkdf2(
        function.equals("sha256") ? "SHA-256" : "SHA-512", passphrase, salt, rounds, length);
  }
}
