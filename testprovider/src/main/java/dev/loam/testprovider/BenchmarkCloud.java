package dev.loam.testprovider;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;

/**
 * The benchmark's server on the loopback: a bucket, and a REST API that has every object and takes
 * a while to say so. It prints its address, and ends when its input does.
 */
public final class BenchmarkCloud {
  private static final Duration READING = Duration.ofMillis(300);

  private BenchmarkCloud() {}

  public static void main(String[] arguments) throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 128);
    server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
    server.createContext("/states", new FakeBucket()::answer);
    server.createContext("/things", BenchmarkCloud::thing);
    server.start();
    System.out.println("http://127.0.0.1:" + server.getAddress().getPort());
    System.in.transferTo(OutputStream.nullOutputStream());
    System.exit(0);
  }

  private static void thing(HttpExchange exchange) throws IOException {
    try (exchange) {
      byte[] body = exchange.getRequestBody().readAllBytes();
      if (exchange.getRequestMethod().equals("GET")) {
        LockSupport.parkNanos(READING.toNanos());
        body =
            "{\"id\":\"%s\"}"
                .formatted(exchange.getRequestURI().getPath().substring("/things/".length()))
                .getBytes(UTF_8);
      }
      exchange.sendResponseHeaders(200, body.length == 0 ? -1 : body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
