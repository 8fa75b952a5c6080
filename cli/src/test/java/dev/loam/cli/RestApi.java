package dev.loam.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A store of JSON objects on loopback, which refuses the requests that a test tells it to. */
final class RestApi implements AutoCloseable {
  record Request(String method, String id, String body) {}

  record Refusal(int status, String message) {}

  private static final Pattern ID = Pattern.compile("\"id\":\\s*\"([^\"]+)\"");

  final Map<String, String> objects = new ConcurrentHashMap<>();
  final List<String> calls = new CopyOnWriteArrayList<>();
  final Set<String> authorizations = ConcurrentHashMap.newKeySet();
  volatile java.util.function.Function<Request, Refusal> refusing = _ -> null;
  private final HttpServer server;

  RestApi() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  String uri() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      String path = exchange.getRequestURI().getPath();
      Matcher named = ID.matcher(body);
      Request request =
          new Request(
              exchange.getRequestMethod(),
              named.find() ? named.group(1) : path.substring(path.lastIndexOf('/') + 1),
              body);
      calls.add(request.method() + " " + request.id());
      authorizations.add(String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")));
      Refusal refusal = refusing.apply(request);
      String reply = refusal != null ? refusal.message() : perform(request);
      byte[] bytes = requireNonNullElse(reply, "no such object").getBytes(UTF_8);
      exchange.sendResponseHeaders(
          refusal != null ? refusal.status() : reply == null ? 404 : 200, bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }

  private String perform(Request request) {
    return switch (request.method()) {
      case "GET" -> objects.get(request.id());
      case "DELETE" -> objects.remove(request.id());
      default -> objects.compute(request.id(), (_, _) -> request.body());
    };
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
