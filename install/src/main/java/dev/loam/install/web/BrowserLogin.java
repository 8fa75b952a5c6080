package dev.loam.install.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpServer;
import dev.loam.install.lock.PackageHashes;
import dev.loam.net.Document;
import dev.loam.net.Urls;
import dev.loam.net.http.HttpReply;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import okhttp3.HttpUrl;

/** The {@code login.v1} protocol: OAuth's authorisation code grant, with a proof key. */
public final class BrowserLogin {
  private static final Duration PATIENCE = Duration.ofMinutes(15);

  private BrowserLogin() {}

  /** Has {@code browser} show a URL, and returns the token once the user has approved there. */
  public static String token(Web web, HttpReply discovery, Consumer<String> browser)
      throws IOException {
    Document service = discovery.document().get("login.v1");
    List<String> grants = service.get("grant_types").texts();
    if (!grants.isEmpty() && !grants.contains("authz_code")) {
      throw new IOException(
          "the host does not offer the authz_code grant, which is the only one that loam uses");
    }
    String state = random();
    String verifier = random();
    CompletableFuture<String> code = new CompletableFuture<>();
    HttpServer server = listen(service.get("ports").texts());
    server.createContext(
        "/login",
        exchange -> {
          HttpUrl url =
              Urls.parse("http://localhost/")
                  .newBuilder()
                  .encodedQuery(exchange.getRequestURI().getRawQuery())
                  .build();
          boolean ours = state.equals(url.queryParameter("state"));
          byte[] page =
              (ours
                      ? "You can close this page and return to the terminal.\n"
                      : "This is not the login that loam started.\n")
                  .getBytes(UTF_8);
          try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", "text/plain");
            exchange.sendResponseHeaders(ours ? 200 : 400, page.length);
            exchange.getResponseBody().write(page);
          }
          if (ours) {
            code.complete(requireNonNullElse(url.queryParameter("code"), ""));
          }
        });
    server.start();
    String redirect = "http://localhost:" + server.getAddress().getPort() + "/login";
    try {
      HttpUrl.Builder page =
          discovery
              .resolve(service.text("authz"))
              .newBuilder()
              .addQueryParameter("client_id", service.text("client"))
              .addQueryParameter("response_type", "code")
              .addQueryParameter("redirect_uri", redirect)
              .addQueryParameter("state", state)
              .addQueryParameter(
                  "code_challenge", encode(PackageHashes.sha256().digest(verifier.getBytes(UTF_8))))
              .addQueryParameter("code_challenge_method", "S256");
      if (!service.get("scopes").texts().isEmpty()) {
        page.addQueryParameter("scope", String.join(" ", service.get("scopes").texts()));
      }
      browser.accept(page.toString());
      if (code.completeOnTimeout("", PATIENCE.toSeconds(), TimeUnit.SECONDS).join().isEmpty()) {
        throw new IOException(
            "the login was refused, or not approved in " + PATIENCE.toMinutes() + " minutes");
      }
    } finally {
      server.stop(0);
    }
    return web.post(
            discovery.resolve(service.text("token")),
            Map.of(
                "grant_type",
                "authorization_code",
                "code",
                code.join(),
                "redirect_uri",
                redirect,
                "client_id",
                service.text("client"),
                "code_verifier",
                verifier))
        .document()
        .text("access_token");
  }

  /**
   * {@code range} holds the lowest and the highest port that the host will redirect to, or nothing.
   */
  private static HttpServer listen(List<String> range) throws IOException {
    boolean limited =
        range.size() == 2 && range.stream().allMatch(port -> port.matches("\\d{1,5}"));
    int last = limited ? Math.min(65535, Integer.parseInt(range.getLast())) : 0;
    for (int port = limited ? Math.min(last, Integer.parseInt(range.getFirst())) : 0; ; port++) {
      try {
        return HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
      } catch (BindException e) {
        if (port == last) {
          throw new IOException("every port that the host allows for its answer is in use", e);
        }
      }
    }
  }

  private static String random() {
    byte[] bytes = new byte[32];
    new SecureRandom().nextBytes(bytes);
    return encode(bytes);
  }

  private static String encode(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }
}
