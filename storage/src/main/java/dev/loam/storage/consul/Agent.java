package dev.loam.storage.consul;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.net.ServiceSettings;
import dev.loam.net.Urls;
import dev.loam.net.http.Http;
import dev.loam.net.tls.Authorities;
import dev.loam.net.tls.Tls;
import dev.loam.net.tls.TlsSettings;
import dev.loam.storage.format.JsonReader;
import dev.loam.storage.remote.Remote;
import dev.loam.storage.remote.StoreAnswer;
import dev.loam.storage.store.Blobs;
import dev.loam.values.codec.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** A Consul agent's HTTP API. */
final class Agent implements Blobs {
  /** What one value may hold, also as Base64 inside a transaction of at most 512 KiB. */
  static final int LARGEST = 360 * 1024;

  private final Http http;
  private final String base;
  private final HttpUrl url;
  private final String query;
  private final Map<String, String> headers = new HashMap<>();

  Agent(ServiceSettings settings) {
    String address = settings.textOr("127.0.0.1:8500", "address", "CONSUL_HTTP_ADDR");
    String scheme =
        settings.textOr(
            settings.flag(ServiceSettings.NO_SETTING, "CONSUL_HTTP_SSL") ? "https" : "http",
            "scheme");
    String whole = address.contains("://") ? address : scheme + "://" + address;
    url = settings.url("address", whole);
    base = Urls.display(whole).replaceFirst("/$", "");
    Map<String, String> scope = new TreeMap<>();
    scope.compute("dc", (_, _) -> settings.text("datacenter"));
    scope.compute("ns", (_, _) -> settings.variable("CONSUL_NAMESPACE"));
    scope.compute("partition", (_, _) -> settings.variable("CONSUL_PARTITION"));
    query =
        scope.entrySet().stream()
            .map(each -> "&" + each.getKey() + "=" + Urls.escape(each.getValue()))
            .collect(Collectors.joining());
    String tokenFile =
        settings.has("access_token") ? null : settings.variable("CONSUL_HTTP_TOKEN_FILE");
    headers.compute(
        "X-Consul-Token",
        (_, _) ->
            tokenFile == null
                ? settings.secret("access_token", "CONSUL_HTTP_TOKEN")
                : settings.secretIn("CONSUL_HTTP_TOKEN_FILE", tokenFile));
    String login = settings.secret("http_auth", "CONSUL_HTTP_AUTH");
    if (login != null) {
      String[] parts = login.split(":", 2);
      headers.put(
          "Authorization", Credentials.basic(parts[0], parts.length == 2 ? parts[1] : "", UTF_8));
    }
    http = new Http(settings.surroundings()).with(tls(settings));
  }

  private static Tls tls(ServiceSettings settings) {
    boolean insecure = !settings.flagOr(true, ServiceSettings.NO_SETTING, "CONSUL_HTTP_SSL_VERIFY");
    Tls tls = TlsSettings.inFile(settings, insecure, "ca_file", "CONSUL_CACERT");
    if (!insecure
        && settings.text("ca_file", "CONSUL_CACERT") == null
        && settings.variable("CONSUL_CAPATH") instanceof String folder) {
      tls = tls.trusting(Authorities.under("CONSUL_CAPATH", settings.path(folder)));
    }
    return tls.identifiedBy(
            TlsSettings.identity(
                settings,
                "\"cert_file\" and \"key_file\"",
                TlsSettings.file(settings, "cert_file", "CONSUL_CLIENT_CERT"),
                TlsSettings.file(settings, "key_file", "CONSUL_CLIENT_KEY")))
        .expecting(
            settings.variable("CONSUL_TLS_SERVER_NAME") instanceof String name
                ? name.replaceFirst("^([^:]*):\\d+$", "$1")
                : null);
  }

  String server() {
    return base + query;
  }

  StoreAnswer send(String method, String path, String options, byte @Nullable [] body) {
    HttpUrl target =
        Urls.below(url, "v1/" + path).newBuilder().encodedQuery(options + query).build();
    return Remote.send("use Consul", http.request(method, target).headers(headers).body(body));
  }

  @Override
  public byte @Nullable [] get(String name) {
    StoreAnswer reply = send("GET", "kv/" + name, "raw&consistent", null);
    return reply.status() == 404 ? null : reply.success();
  }

  @Override
  public void put(String name, byte[] content) {
    put(name, "", content);
  }

  /** Says whether the condition in {@code options} held. */
  boolean put(String name, String options, byte[] content) {
    return send("PUT", "kv/" + name, options, content).json(JsonReader::flag);
  }

  /** Writes only while {@code session} still holds {@code lock}. */
  void putWhileLocked(String name, byte[] content, String lock, String session) {
    whileLocked(
            lock,
            session,
            out ->
                out.writeStringProperty("Verb", "set")
                    .writeStringProperty("Key", name)
                    .writeBinaryProperty("Value", content))
        .success();
  }

  /** Deletes {@code lock} if {@code session} still holds it. */
  void deleteWhileLocked(String lock, String session) {
    StoreAnswer reply =
        whileLocked(
            lock,
            session,
            out -> out.writeStringProperty("Verb", "delete").writeStringProperty("Key", lock));
    if (reply.status() != 409) {
      reply.success();
    }
  }

  private StoreAnswer whileLocked(String lock, String session, Consumer<JsonGenerator> operation) {
    byte[] operations =
        Json.bytes(out -> {
          out.writeStartArray().writeStartObject().writeObjectPropertyStart("KV");
          out.writeStringProperty("Verb", "check-session")
              .writeStringProperty("Key", lock)
              .writeStringProperty("Session", session);
          out.writeEndObject().writeEndObject().writeStartObject().writeObjectPropertyStart("KV");
          operation.accept(out);
          out.writeEndObject().writeEndObject().writeEndArray();
        });
    return send("PUT", "txn", "", operations);
  }

  @Override
  public String permissions(String prefix) {
    return "the rule key_prefix \"" + prefix + "\" { policy = \"write\" }";
  }

  @Override
  public void delete(String name) {
    send("DELETE", "kv/" + name, "", null).success();
  }

  @Override
  public List<String> list(String prefix) {
    StoreAnswer reply = send("GET", "kv/" + prefix, "keys&consistent", null);
    return reply.status() == 404 ? List.of() : reply.json(in -> in.list(in::text));
  }
}
