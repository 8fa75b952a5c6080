package dev.loam.cli.backends;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.loam.cli.TestTools;
import dev.loam.net.tls.Identity;
import dev.loam.net.tls.Pem;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Starts servers on loopback, and ends them all when it is closed. */
public final class Servers implements AutoCloseable {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  final Path folder;
  private final Deque<AutoCloseable> started = new ArrayDeque<>();

  public Servers(Path folder) {
    this.folder = folder;
  }

  /** Returns once the program listens on the port. */
  public void launch(int port, Map<String, String> environment, Object... command)
      throws Exception {
    Path log = folder.resolve(port + ".log");
    ProcessBuilder builder = builder(log, command);
    builder.environment().putAll(environment);
    Process process = builder.start();
    started.push(() -> {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly().waitFor();
    });
    await(() -> {
      if (!process.isAlive()) {
        throw new AssertionError(Files.readString(log));
      }
      new Socket(LOOPBACK, port).close();
      return true;
    });
  }

  /** Starts moto, which stands in for AWS. */
  public void emulateAws(int port) throws Exception {
    launch(
        port,
        Map.of("AWS_EC2_METADATA_DISABLED", "true"),
        TestTools.need("moto").resolve("bin/moto_server"),
        "-H",
        "127.0.0.1",
        "-p",
        port);
  }

  void run(Object... command) throws Exception {
    Path log = folder.resolve("command.log");
    int status = builder(log, command).start().waitFor();
    assertThat(status).as(Files.readString(log)).isZero();
  }

  private ProcessBuilder builder(Path log, Object... command) {
    return new ProcessBuilder(Arrays.stream(command).map(Object::toString).toList())
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(log.toFile());
  }

  /** Waits, for a minute at most, until the condition holds without throwing. */
  static void await(Callable<Boolean> condition) throws InterruptedException {
    Exception last = null;
    for (Instant limit = Instant.now().plusSeconds(60);
        Instant.now().isBefore(limit);
        Thread.sleep(50)) {
      try {
        if (condition.call()) {
          return;
        }
      } catch (Exception e) {
        last = e;
      }
    }
    throw new AssertionError("waited in vain", last);
  }

  public int serve(HttpHandler handler) throws IOException {
    return start(HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0), handler);
  }

  public int serve(HttpsConfigurator tls, HttpHandler handler) throws IOException {
    HttpsServer server = HttpsServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
    server.setHttpsConfigurator(tls);
    return start(server, handler);
  }

  private int start(HttpServer server, HttpHandler handler) {
    server.createContext("/", handler);
    server.start();
    started.push(() -> server.stop(0));
    return server.getAddress().getPort();
  }

  public static void answer(HttpExchange exchange, int status, byte[] body) throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
      if (body.length > 0) {
        exchange.getResponseBody().write(body);
      }
    }
  }

  /** Writes certificate.pem and key.pem, and gives a context that presents and trusts them. */
  public SSLContext certify(String names) throws Exception {
    run("openssl", "ecparam", "-genkey", "-name", "prime256v1", "-out", "key.pem");
    run(
        "openssl",
        "req",
        "-x509",
        "-key",
        "key.pem",
        "-out",
        "certificate.pem",
        "-subj",
        "/CN=test",
        "-addext",
        "subjectAltName=" + names);
    byte[] certificate = Files.readAllBytes(folder.resolve("certificate.pem"));
    KeyStore trusted = KeyStore.getInstance("JKS");
    trusted.load(null, null);
    trusted.setCertificateEntry("test", Pem.certificates(certificate).getFirst());
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(trusted);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(
        Identity.of(certificate, Files.readAllBytes(folder.resolve("key.pem"))).managers(),
        trust.getTrustManagers(),
        null);
    return context;
  }

  /** A proxy that leads every tunnel to one port of loopback, whatever host is asked for. */
  int tunnelTo(int port) throws IOException {
    ServerSocket listener = new ServerSocket(0, 50, LOOPBACK);
    started.push(listener);
    inBackground(() -> {
      while (true) {
        Socket client = listener.accept();
        inBackground(() -> {
          try (client;
              Socket server = new Socket(LOOPBACK, port)) {
            for (int last = 0; last != 0x0d0a0d0a && last != -1; ) {
              last = last << 8 | client.getInputStream().read();
            }
            client.setTcpNoDelay(true);
            server.setTcpNoDelay(true);
            client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
            inBackground(() -> {
              try (client) {
                return server.getInputStream().transferTo(client.getOutputStream());
              }
            });
            return client.getInputStream().transferTo(server.getOutputStream());
          }
        });
      }
    });
    return listener.getLocalPort();
  }

  /** Runs until its socket is closed. */
  private static void inBackground(Callable<?> task) {
    Thread.startVirtualThread(new FutureTask<>(task));
  }

  @Override
  public void close() {
    for (AutoCloseable server : started) {
      try {
        server.close();
      } catch (Exception e) {
        throw new AssertionError(e);
      }
    }
  }
}
