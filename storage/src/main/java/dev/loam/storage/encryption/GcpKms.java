package dev.loam.storage.encryption;

import dev.loam.model.schema.ObjectSchema;
import dev.loam.storage.gcs.GoogleAccess;
import dev.loam.storage.remote.Settings;
import dev.loam.storage.remote.Tls;
import dev.loam.storage.remote.Web;
import dev.loam.values.Type;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;

/** {@code key_provider "gcp_kms"}: random keys, which Google's Cloud KMS wraps. */
final class GcpKms implements KeyProvider {
  static final ObjectSchema SCHEMA =
      GoogleAccess.schema().required("kms_encryption_key").of(Type.NUMBER, "key_length").build();

  private final Settings settings;
  private final String name;
  private final int keyLength;

  GcpKms(Settings settings) {
    this.settings = settings;
    name = settings.required("kms_encryption_key");
    if (!name.matches("[\\w.:/-]+")) {
      throw settings.invalid(
          "\"kms_encryption_key\" must have the form"
              + " projects/PROJECT/locations/LOCATION/keyRings/RING/cryptoKeys/KEY.");
    }
    keyLength = KeyProvider.requiredLength(settings);
  }

  @Override
  public int keyLength() {
    return keyLength;
  }

  @Override
  public Key newKey() {
    byte[] key = KeyProvider.randomBytes(keyLength);
    return new Key(
        key,
        Members.single(
            "ciphertext", call("encrypt", Members.single("plaintext", key), "ciphertext")));
  }

  @Override
  public byte[] storedKey(byte[] meta) {
    return call(
        "decrypt",
        Members.single("ciphertext", Members.of(meta).binary("ciphertext")),
        "plaintext");
  }

  /** Gives the member {@code wanted} of the answer. */
  private byte[] call(String action, byte[] request, String wanted) {
    Map<String, String> headers = new HashMap<>(GoogleAccess.headers(settings).get());
    headers.put("Content-Type", "application/json");
    return new Web(settings, new Tls(settings, false, null), Web.Retries.USUAL)
        .send(
            "get a key from Cloud KMS",
            "POST",
            URI.create("https://cloudkms.googleapis.com/v1/" + name + ":" + action),
            headers,
            request)
        .json(in -> Members.read(in).binary(wanted));
  }
}
