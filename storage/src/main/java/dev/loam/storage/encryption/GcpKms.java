package dev.loam.storage.encryption;

import dev.loam.cloud.google.GoogleLogin;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.net.ServiceSettings;
import dev.loam.net.http.Http;
import dev.loam.storage.gcs.GoogleSettings;
import dev.loam.storage.remote.Remote;
import dev.loam.values.Type;
import okhttp3.HttpUrl;

/** {@code key_provider "gcp_kms"}: random keys, which Google's Cloud KMS wraps. */
final class GcpKms implements KeyProvider {
  static final ObjectSchema SCHEMA =
      GoogleSettings.schema().required("kms_encryption_key").of(Type.NUMBER, "key_length").build();

  private final ServiceSettings settings;
  private final String name;
  private final int keyLength;

  GcpKms(ServiceSettings settings) {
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
    return Remote.send(
            "get a key from Cloud KMS",
            new Http(settings.surroundings())
                .request(
                    "POST",
                    HttpUrl.get("https://cloudkms.googleapis.com/v1/" + name + ":" + action))
                .headers(
                    Remote.attempt("sign in to Google Cloud", new GoogleLogin(settings)::headers))
                .json(request))
        .json(in -> Members.read(in).binary(wanted));
  }
}
