package dev.loam.cli.services;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.loam.values.Value;
import dev.loam.values.codec.ValueJson;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Enough of OpenStack's identity, network and compute APIs on loopback. It refuses to delete what
 * another object names.
 */
final class FakeOpenStack implements AutoCloseable {
  private static final Pattern ROUTE =
      Pattern.compile("/(?:network/v2.0|compute)/(?:os-)?(\\w+)s(?:/([^/]+)(/tags)?)?");

  final List<String> changes = new ArrayList<>();
  final Map<String, Value> objects = new LinkedHashMap<>();
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  FakeOpenStack() throws IOException {
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            answer(exchange);
          }
        });
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private synchronized void answer(HttpExchange exchange) throws IOException {
    String method = exchange.getRequestMethod();
    Matcher route = ROUTE.matcher(exchange.getRequestURI().getPath());
    if (exchange.getRequestURI().getPath().equals("/v3/auth/tokens")) {
      exchange.getResponseHeaders().add("X-Subject-Token", "fake");
      send(
          exchange,
          201,
          Stream.of("network", "compute")
              .map(type ->
                  """
                  {"type": "%s", "endpoints": [{"interface": "public", "region": "one", "url": "%s/%1$s/"}]}\
                  """
                      .formatted(type, url()))
              .collect(
                  Collectors.joining(
                      ",",
                      "{\"token\": {\"expires_at\": \"2999-01-01T00:00:00Z\", \"catalog\": [",
                      "]}}")));
    } else if (!route.matches()) {
      send(exchange, 404, "{}");
    } else if (method.equals("POST")) {
      create(exchange, route.group(1));
    } else if (route.group(3) != null) {
      send(exchange, 200, "{\"tags\": []}");
    } else if (route.group(2) == null) {
      send(
          exchange,
          200,
          json(
              route.group(1) + "s",
              Value.tuple(Stream.ofNullable(objects.get(route.group(1) + "-1")).toList())));
    } else if (List.of("flavor", "image").contains(route.group(1))) {
      send(
          exchange,
          200,
          json(
              route.group(1),
              Value.object(Map.of("id", Value.of(route.group(2)), "name", Value.of("any")))));
    } else if (!objects.containsKey(route.group(2))) {
      send(exchange, 404, "{}");
    } else if (method.equals("DELETE")) {
      delete(exchange, route.group(1), route.group(2));
    } else {
      send(exchange, 200, json(route.group(1), objects.get(route.group(2))));
    }
  }

  private void create(HttpExchange exchange, String kind) throws IOException {
    Map<String, Value> fields =
        new HashMap<>(
            ValueJson.decodeImplied(exchange.getRequestBody().readAllBytes())
                .attribute(kind)
                .entries());
    fields.putAll(Map.of("id", Value.of(kind + "-1"), "status", Value.of("ACTIVE")));
    if (kind.equals("server")) {
      fields.put("flavor", Value.object(Map.of("id", fields.get("flavorRef"))));
      fields.put("image", Value.object(Map.of("id", fields.get("imageRef"))));
    }
    objects.put(kind + "-1", Value.object(fields));
    changes.add("create " + kind);
    send(
        exchange,
        kind.equals("server") ? 202 : kind.equals("keypair") ? 200 : 201,
        json(kind, Value.object(fields)));
  }

  private void delete(HttpExchange exchange, String kind, String id) throws IOException {
    if (objects.entrySet().stream()
        .anyMatch(
            other -> !other.getKey().equals(id) && other.getValue().toString().contains(id))) {
      send(exchange, 400, "{\"message\": \"in use\"}");
      return;
    }
    objects.remove(id);
    changes.add("delete " + kind);
    exchange.sendResponseHeaders(kind.equals("keypair") ? 202 : 204, -1);
  }

  private static String json(String name, Value value) {
    Value wrapped = Value.object(Map.of(name, value));
    return new String(ValueJson.encode(wrapped, wrapped.type()), UTF_8);
  }

  private static void send(HttpExchange exchange, int status, String body) throws IOException {
    exchange.getResponseHeaders().add("Content-Type", "application/json");
    exchange.sendResponseHeaders(status, 0);
    exchange.getResponseBody().write(body.getBytes(UTF_8));
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
