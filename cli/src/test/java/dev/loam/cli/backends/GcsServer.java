package dev.loam.cli.backends;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.loam.model.Bytes;
import dev.loam.values.codec.Hashes;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;

/**
 * The parts of Cloud Storage's JSON and XML APIs that a backend uses, written from their
 * documentation. It has one bucket, named {@code states}, and lists two objects to a page.
 */
final class GcsServer implements HttpHandler {
  private record Stored(Bytes content, long generation, String key) {}

  private final SortedMap<String, Stored> objects = new TreeMap<>();
  private long generations = 1000;

  /** Names that may not be written. */
  volatile Predicate<String> forbidden = _ -> false;

  final String token = "fake-token";

  @Override
  public synchronized void handle(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    Map<String, String> query = new HashMap<>();
    for (String pair : requireNonNullElse(exchange.getRequestURI().getRawQuery(), "=").split("&")) {
      query.put(pair.split("=", 2)[0], URLDecoder.decode(pair.split("=", 2)[1], UTF_8));
    }
    byte[] body = exchange.getRequestBody().readAllBytes();
    if (path.equals("/token")) {
      reply(
          exchange,
          200,
          "{\"access_token\":\"" + token + "\",\"expires_in\":3600,\"token_type\":\"Bearer\"}");
    } else if (!("Bearer " + token)
        .equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
      fail(exchange, 401);
    } else if (path.equals("/upload/storage/v1/b/states/o")) {
      upload(
          exchange,
          query,
          query.get("uploadType").equals("multipart") ? secondPart(exchange, body) : body);
    } else if (path.equals("/storage/v1/b/states/o")) {
      list(exchange, query);
    } else {
      object(
          exchange,
          query,
          path.replaceFirst("^/(storage/v1/b/states/o|states)/", ""),
          !path.startsWith("/storage/") || "media".equals(query.get("alt")));
    }
  }

  private static byte[] secondPart(HttpExchange exchange, byte[] body) {
    String boundary =
        exchange.getRequestHeaders().getFirst("Content-Type").replaceFirst(".*boundary=", "");
    return new String(body, UTF_8)
        .split("\r\n--" + boundary)[1].split("\r\n\r\n", 2)[1].getBytes(UTF_8);
  }

  private boolean mismatches(Map<String, String> query, String name) {
    return query.containsKey("ifGenerationMatch")
        && Long.parseLong(query.get("ifGenerationMatch"))
            != (objects.containsKey(name) ? objects.get(name).generation() : 0);
  }

  private static String key(HttpExchange exchange) {
    return String.valueOf(exchange.getRequestHeaders().getFirst("x-goog-encryption-key-sha256"));
  }

  private void upload(HttpExchange exchange, Map<String, String> query, byte[] content)
      throws IOException {
    String name = query.get("name");
    if (forbidden.test(name) || mismatches(query, name)) {
      fail(exchange, forbidden.test(name) ? 403 : 412);
    } else {
      objects.put(name, new Stored(Bytes.wrap(content), ++generations, key(exchange)));
      reply(exchange, 200, describe(name));
    }
  }

  private void list(HttpExchange exchange, Map<String, String> query) throws IOException {
    String prefix = query.getOrDefault("prefix", "");
    List<String> names =
        objects.tailMap(query.getOrDefault("pageToken", "")).keySet().stream()
            .filter(name -> name.startsWith(prefix))
            .filter(name ->
                !"/".equals(query.get("delimiter")) || name.indexOf('/', prefix.length()) < 0)
            .toList();
    reply(
        exchange,
        200,
        names.stream()
            .limit(2)
            .map(this::describe)
            .collect(
                Collectors.joining(
                    ",",
                    "{\"items\":[",
                    names.size() > 2 ? "],\"nextPageToken\":\"" + names.get(2) + "\"}" : "]}")));
  }

  private void object(HttpExchange exchange, Map<String, String> query, String name, boolean media)
      throws IOException {
    Stored stored = objects.get(name);
    if (stored == null || mismatches(query, name)) {
      fail(exchange, stored == null ? 404 : 412);
    } else if (exchange.getRequestMethod().equals("DELETE")) {
      objects.remove(name);
      reply(exchange, 204, "");
    } else if (!media) {
      reply(exchange, 200, describe(name));
    } else if (!stored.key().equals(key(exchange))) {
      fail(exchange, 400);
    } else {
      exchange.getResponseHeaders().add("x-goog-generation", "" + stored.generation());
      Servers.answer(exchange, 200, stored.content().array());
    }
  }

  private String describe(String name) {
    Stored stored = objects.get(name);
    CRC32C checksum = new CRC32C();
    checksum.update(stored.content().array());
    Base64.Encoder base64 = Base64.getEncoder();
    return "{\"bucket\":\"states\",\"name\":\"%s\",\"generation\":\"%d\",\"size\":\"%d\",\"md5Hash\":\"%s\",\"crc32c\":\"%s\"}"
        .formatted(
            name,
            stored.generation(),
            stored.content().array().length,
            base64.encodeToString(Hashes.md5(stored.content().array())),
            base64.encodeToString(
                ByteBuffer.allocate(4).putInt((int) checksum.getValue()).array()));
  }

  private static void fail(HttpExchange exchange, int status) throws IOException {
    reply(exchange, status, "{\"error\":{\"code\":" + status + ",\"message\":\"refused\"}}");
  }

  private static void reply(HttpExchange exchange, int status, String json) throws IOException {
    exchange.getResponseHeaders().add("Content-Type", "application/json");
    Servers.answer(exchange, status, json.getBytes(UTF_8));
  }
}
