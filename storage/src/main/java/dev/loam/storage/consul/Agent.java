package dev.loam.storage.consul;

import dev.loam.storage.format.JsonReader;
import dev.loam.storage.remote.Settings;
import dev.loam.storage.remote.Tls;
import dev.loam.storage.remote.Web;
import dev.loam.storage.store.Blobs;
import dev.loam.values.codec.Json;
import java.net.URI;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A Consul agent's HTTP API. */
final class Agent implements Blobs {
  /** What one value may hold, also as Base64 inside a transaction of at most 512 KiB. */
  static final int LARGEST = 360 * 1024;

  private final Web web;
  private final String base;
  private final String query;
  private final Map<String, String> headers = new HashMap<>();

  Agent(Settings settings) {
    String address = settings.textOr("127.0.0.1:8500", "address", "CONSUL_HTTP_ADDR");
    String scheme =
        settings.textOr(
            settings.flag(Settings.NO_SETTING, "CONSUL_HTTP_SSL") ? "https" : "http", "scheme");
    base =
        Web.describe(
                settings.url(
                    "address", address.contains("://") ? address : scheme + "://" + address))
            .replaceFirst("/$", "");
    Map<String, String> scope = new TreeMap<>();
    scope.compute("dc", (_, _) -> settings.text("datacenter"));
    scope.compute("ns", (_, _) -> settings.variable("CONSUL_NAMESPACE"));
    scope.compute("partition", (_, _) -> settings.variable("CONSUL_PARTITION"));
    query =
        scope.entrySet().stream()
            .map(each -> "&" + each.getKey() + "=" + Web.escape(each.getValue()))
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
      headers.put("Authorization", Web.basic(login));
    }
    Tls tls =
        new Tls(
                settings,
                !settings.flagOr(true, Settings.NO_SETTING, "CONSUL_HTTP_SSL_VERIFY"),
                file(settings, "ca_file", "CONSUL_CACERT"))
            .identifiedBy(
                file(settings, "cert_file", "CONSUL_CLIENT_CERT"),
                file(settings, "key_file", "CONSUL_CLIENT_KEY"));
    web = new Web(settings, tls, Web.Retries.USUAL);
  }

  private static byte @Nullable [] file(Settings settings, String name, String variable) {
    String path = settings.text(name, variable);
    return path == null ? null : settings.file(name, path);
  }

  String server() {
    return base + query;
  }

  Web.Reply send(String method, String path, String options, byte @Nullable [] body) {
    String escaped =
        Arrays.stream(path.split("/", -1)).map(Web::escape).collect(Collectors.joining("/"));
    return web.send(
        "use Consul",
        method,
        URI.create(base + "/v1/" + escaped + "?" + options + query),
        headers,
        body);
  }

  @Override
  public byte @Nullable [] get(String name) {
    Web.Reply reply = send("GET", "kv/" + name, "raw&consistent", null);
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
    byte[] operations =
        Json.bytes(out -> {
          out.writeStartArray().writeStartObject().writeObjectPropertyStart("KV");
          out.writeStringProperty("Verb", "check-session")
              .writeStringProperty("Key", lock)
              .writeStringProperty("Session", session);
          out.writeEndObject().writeEndObject().writeStartObject().writeObjectPropertyStart("KV");
          out.writeStringProperty("Verb", "set")
              .writeStringProperty("Key", name)
              .writeBinaryProperty("Value", content);
          out.writeEndObject().writeEndObject().writeEndArray();
        });
    send("PUT", "txn", "", operations).success();
  }

  @Override
  public void delete(String name) {
    send("DELETE", "kv/" + name, "", null).success();
  }

  @Override
  public List<String> list(String prefix) {
    Web.Reply reply = send("GET", "kv/" + prefix, "keys&consistent", null);
    return reply.status() == 404 ? List.of() : reply.json(in -> in.list(in::text));
  }
}
