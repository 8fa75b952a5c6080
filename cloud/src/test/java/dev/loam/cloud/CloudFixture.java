package dev.loam.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.loam.model.process.UserStreams;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.Log;
import dev.loam.model.run.Secrets;
import dev.loam.net.Document;
import dev.loam.net.ServiceSettings;
import dev.loam.net.Surroundings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PublicKey;
import java.security.Signature;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import okhttp3.HttpUrl;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * A home folder, and one server that stands for every service. In JSON, an apostrophe stands for a
 * quote and {@code SERVER} for that server's URL.
 */
public abstract class CloudFixture {
  /** {@code fields} are those of the query and of a form. */
  public record Asked(
      String method, String path, Headers headers, String body, Map<String, String> fields) {
    public String header(String name) {
      return headers.getFirst(name);
    }
  }

  private static final HeldCertificate CERTIFICATE =
      new HeldCertificate.Builder().addSubjectAlternativeName("127.0.0.1").build();

  protected final List<Asked> asked = new CopyOnWriteArrayList<>();
  protected final Map<String, String> environment = new HashMap<>();

  /** By path. An answer may start with a status and a space. */
  protected final Map<String, Function<Asked, String>> routes = new ConcurrentHashMap<>();

  @TempDir protected Path home;
  protected String host;
  protected String server;
  private HttpsServer listener;

  @BeforeEach
  void listen() throws IOException {
    listener = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    listener.setHttpsConfigurator(
        new HttpsConfigurator(
            new HandshakeCertificates.Builder().heldCertificate(CERTIFICATE).build().sslContext()));
    listener.createContext("/", this::answer);
    listener.start();
    host = "127.0.0.1:" + listener.getAddress().getPort();
    server = "https://" + host;
    environment.put("HOME", home.toString());
    environment.put("PATH", home + ":" + System.getenv("PATH"));
    environment.put("SSL_CERT_FILE", write("authority", CERTIFICATE.certificatePem()).toString());
    // An address that is no proxy's stops any request that would leave the machine.
    environment.putAll(Map.of("HTTP_PROXY", "none://x", "HTTPS_PROXY", "none://x"));
  }

  @AfterEach
  void stop() {
    listener.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    String query = body.isEmpty() ? exchange.getRequestURI().getRawQuery() : body;
    HttpUrl parsed = HttpUrl.get(server).newBuilder().encodedQuery(query).build();
    Map<String, String> fields = new HashMap<>();
    parsed.queryParameterNames().forEach(name -> fields.put(name, parsed.queryParameter(name)));
    Asked request =
        new Asked(
            exchange.getRequestMethod(),
            exchange.getRequestURI().getPath(),
            exchange.getRequestHeaders(),
            body,
            fields);
    asked.add(request);
    String answer = json(routes.getOrDefault(request.path(), _ -> "404 {}").apply(request));
    boolean coded = answer.matches("(?s)\\d{3} .*");
    byte[] bytes = answer.substring(coded ? 4 : 0).getBytes(UTF_8);
    try (exchange) {
      exchange.sendResponseHeaders(
          coded ? Integer.parseInt(answer.substring(0, 3)) : 200, bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }

  protected String json(String text) {
    return text.replace('\'', '"').replace("SERVER", server);
  }

  protected Path write(String name, String content) throws IOException {
    Files.createDirectories(home.resolve(name).getParent());
    return Files.writeString(home.resolve(name), content);
  }

  protected void program(String name, String script) throws IOException {
    assertThat(write(name, "#!/bin/sh\n" + script + "\n").toFile().setExecutable(true)).isTrue();
  }

  protected ServiceSettings settings(String members) throws IOException {
    return new ServiceSettings(
        "the test",
        document(json("{" + members + "}")).value(),
        new Surroundings(
            home,
            Map.copyOf(environment),
            Log.OFF,
            new Secrets(),
            new Cancellation(),
            UserStreams.NOBODY,
            Surroundings.OnInterrupt.GIVE_UP));
  }

  protected static Document document(String json) throws IOException {
    return Document.parse(json.getBytes(UTF_8), "the test's JSON");
  }

  /** The members of a token's header and claims, once its signature has been checked. */
  protected static Map<String, String> verified(String token, String algorithm, PublicKey key)
      throws Exception {
    String[] parts = token.split("\\.");
    Signature signature = Signature.getInstance(algorithm);
    signature.initVerify(key);
    signature.update((parts[0] + "." + parts[1]).getBytes(UTF_8));
    assertThat(signature.verify(Base64.getUrlDecoder().decode(parts[2]))).isTrue();
    Map<String, String> members = part(token, 0).mapping();
    members.putAll(part(token, 1).mapping());
    return members;
  }

  protected static Document part(String token, int index) throws IOException {
    return Document.parse(Base64.getUrlDecoder().decode(token.split("\\.")[index]), "a token");
  }
}
