package dev.loam.storage.encryption;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.model.schema.ObjectSchema;
import dev.loam.net.ServiceSettings;
import dev.loam.net.Urls;
import dev.loam.net.http.Http;
import dev.loam.net.http.Retries;
import dev.loam.net.tls.Tls;
import dev.loam.net.tls.TlsSettings;
import dev.loam.storage.remote.Remote;
import dev.loam.storage.remote.SettingsSchema;
import dev.loam.values.Type;
import dev.loam.values.codec.Json;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** {@code key_provider "openbao"}: data keys from the transit engine of OpenBao or Vault. */
final class OpenBao implements KeyProvider {
  static final ObjectSchema SCHEMA =
      new SettingsSchema()
          .required("key_name")
          .secrets("token")
          .texts("address", "transit_engine_path")
          .of(Type.NUMBER, "key_length")
          .build();

  private final ServiceSettings settings;
  private final String name;
  private final int keyLength;

  OpenBao(ServiceSettings settings) {
    this.settings = settings;
    name = settings.required("key_name");
    keyLength = settings.countOr(32, "key_length");
    if (keyLength != 16 && keyLength != 32 && keyLength != 64) {
      throw settings.invalid("\"key_length\" must be 16, 32 or 64.");
    }
  }

  @Override
  public int keyLength() {
    return keyLength;
  }

  @Override
  public Key newKey() {
    return call(
        "datakey/plaintext",
        Json.bytes(out ->
            out.writeStartObject().writeNumberProperty("bits", 8 * keyLength).writeEndObject()),
        data ->
            new Key(
                data.binary("plaintext"),
                Members.single("ciphertext", data.text("ciphertext").getBytes(UTF_8))));
  }

  @Override
  public byte[] storedKey(byte[] meta) {
    String wrapped = new String(Members.of(meta).binary("ciphertext"), UTF_8);
    return call(
        "decrypt",
        Json.bytes(out ->
            out.writeStartObject().writeStringProperty("ciphertext", wrapped).writeEndObject()),
        data -> data.binary("plaintext"));
  }

  private <T> T call(
      String action, byte[] request, java.util.function.Function<Members, T> reader) {
    String address = settings.textOr("https://127.0.0.1:8200", "address", "BAO_ADDR", "VAULT_ADDR");
    String path =
        Stream.of(
                ("v1/"
                        + settings.textOr("transit", "transit_engine_path")
                        + "/"
                        + action
                        + "/"
                        + name)
                    .split("/"))
            .filter(segment -> !segment.isEmpty())
            .map(Urls::escape)
            .collect(Collectors.joining("/"));
    HttpUrl url = settings.url("address", address.replaceFirst("/+$", "") + "/" + path);
    Map<String, String> headers = new HashMap<>(Map.of("X-Vault-Request", "true"));
    if (settings.secret("token", "BAO_TOKEN", "VAULT_TOKEN") instanceof String token) {
      headers.put("X-Vault-Token", token.strip());
    }
    if (settings.variable("BAO_NAMESPACE", "VAULT_NAMESPACE") instanceof String namespace) {
      headers.put("X-Vault-Namespace", namespace);
    }
    Tls tls =
        TlsSettings.inFile(
                settings,
                settings.flag(ServiceSettings.NO_SETTING, "BAO_SKIP_VERIFY", "VAULT_SKIP_VERIFY"),
                ServiceSettings.NO_SETTING,
                "BAO_CACERT",
                "VAULT_CACERT")
            .identifiedBy(
                TlsSettings.identity(
                    settings,
                    "BAO_CLIENT_CERT and BAO_CLIENT_KEY",
                    TlsSettings.file(
                        settings,
                        ServiceSettings.NO_SETTING,
                        "BAO_CLIENT_CERT",
                        "VAULT_CLIENT_CERT"),
                    TlsSettings.file(
                        settings,
                        ServiceSettings.NO_SETTING,
                        "BAO_CLIENT_KEY",
                        "VAULT_CLIENT_KEY")))
            .expecting(settings.variable("BAO_TLS_SERVER_NAME", "VAULT_TLS_SERVER_NAME"));
    Http http =
        new Http(settings.surroundings())
            .with(tls)
            .with(new Retries(2, Duration.ofMillis(500), Duration.ofSeconds(2)));
    return Remote.send(
            "get a key from OpenBao", http.request("PUT", url).headers(headers).body(request))
        .json(in -> reader.apply(Members.read(in).object("data")));
  }
}
