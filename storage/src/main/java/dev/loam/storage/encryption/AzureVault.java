package dev.loam.storage.encryption;

import dev.loam.cloud.azure.AzureLogin;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.net.ServiceSettings;
import dev.loam.net.Urls;
import dev.loam.storage.azure.AzureSettings;
import dev.loam.storage.format.FormatException;
import dev.loam.storage.remote.Remote;
import dev.loam.storage.remote.StoreAnswer;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.codec.Json;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import okhttp3.HttpUrl;

/**
 * {@code key_provider "azure_vault"}: random keys, which Azure Key Vault or a managed HSM wraps.
 */
final class AzureVault implements KeyProvider {
  static final ObjectSchema SCHEMA =
      AzureSettings.schema()
          .required("vault_uri", "vault_key_name")
          .of(Type.NUMBER, "key_length", "symmetric_key_size")
          .of(Type.BOOL, "symmetric")
          .build();

  /** The API's name for each part of a wrapped key, by its name in the envelope. */
  private static final NameMap<String> PARTS =
      NameMap.copyOf(
          Map.of(
              "ciphertext",
              "value",
              "iv",
              "iv",
              "authentication_tag",
              "tag",
              "additional_authenticated_data",
              "aad"));

  private final ServiceSettings settings;
  private final HttpUrl vault;
  private final String name;
  private final String algorithm;
  private final int keyLength;

  AzureVault(ServiceSettings settings) {
    this.settings = settings;
    vault = settings.url("vault_uri", settings.required("vault_uri"));
    if (!vault.isHttps()) {
      throw settings.invalid("\"vault_uri\" must start with https://.");
    }
    name = settings.required("vault_key_name");
    keyLength = KeyProvider.requiredLength(settings);
    int bits = settings.countOr(0, "symmetric_key_size");
    if (settings.flag("symmetric") && !List.of(128, 192, 256).contains(bits)) {
      throw settings.invalid("A symmetric key needs a \"symmetric_key_size\" of 128, 192 or 256.");
    }
    algorithm = settings.flag("symmetric") ? "A" + bits + "GCM" : "RSA-OAEP-256";
  }

  @Override
  public int keyLength() {
    return keyLength;
  }

  @Override
  public Key newKey() {
    byte[] key = KeyProvider.randomBytes(keyLength);
    return new Key(
        key, call("encrypt", algorithm, Map.of("value", key)).json(in -> meta(Members.read(in))));
  }

  /** The version is kept, because only the version that wrapped a key can unwrap it. */
  private byte[] meta(Members answer) {
    if (!answer.has("value")) {
      throw new FormatException("it holds no wrapped key");
    }
    return Json.bytes(out -> {
      out.writeStartObject();
      PARTS.forEach((stored, sent) -> {
        if (answer.has(sent)) {
          out.writeBinaryProperty(stored, decode(answer, sent));
        }
      });
      out.writeStringProperty("key_version", answer.text("kid").replaceFirst(".*/", ""))
          .writeStringProperty("algo", algorithm)
          .writeEndObject();
    });
  }

  @Override
  public byte[] storedKey(byte[] meta) {
    Members wrapped = Members.of(meta);
    Map<String, byte[]> parts = new TreeMap<>();
    PARTS.forEach((stored, sent) -> {
      if (wrapped.has(stored)) {
        parts.put(sent, wrapped.binary(stored));
      }
    });
    String version = wrapped.text("key_version");
    if (!version.matches("\\w+")) {
      throw new FormatException("its key version is damaged");
    }
    return call(version + "/decrypt", wrapped.text("algo"), parts)
        .json(in -> decode(Members.read(in), "value"));
  }

  private static byte[] decode(Members answer, String name) {
    return Base64.getUrlDecoder().decode(answer.text(name));
  }

  private StoreAnswer call(String action, String algorithmName, Map<String, byte[]> parts) {
    byte[] request =
        Json.bytes(out -> {
          out.writeStartObject().writeStringProperty("alg", algorithmName);
          parts.forEach((part, bytes) ->
              out.writeStringProperty(
                  part, Base64.getUrlEncoder().withoutPadding().encodeToString(bytes)));
          out.writeEndObject();
        });
    AzureLogin login = Remote.attempt("sign in to Azure", () -> new AzureLogin(settings));
    // A token is for the service that the vault is part of, such as vault.azure.net.
    String service = "https://" + vault.host().replaceFirst("^[^.]*\\.", "");
    HttpUrl url =
        vault
            .newBuilder()
            .encodedPath("/keys/" + Urls.escape(name) + "/" + action)
            .query("api-version=7.4")
            .build();
    return Remote.send(
        "get a key from Azure Key Vault",
        login
            .http()
            .request("POST", url)
            .header(
                "Authorization",
                Remote.attempt("sign in to Azure", () -> login.authorization(service)))
            .json(request));
  }
}
