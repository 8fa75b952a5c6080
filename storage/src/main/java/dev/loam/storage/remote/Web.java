package dev.loam.storage.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Product;
import dev.loam.model.run.Log;
import dev.loam.storage.format.FormatException;
import dev.loam.storage.format.JsonReader;
import dev.loam.storage.store.Blobs;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** Makes HTTP requests, and repeats those that meet a passing error. */
public final class Web {
  public record Retries(int count, Duration shortest, Duration longest) {
    public static final Retries USUAL =
        new Retries(5, Duration.ofMillis(200), Duration.ofSeconds(10));
  }

  /** {@code what} completes "Cannot ...". */
  public record Reply(String what, HttpResponse<byte[]> response) {
    public int status() {
      return response.statusCode();
    }

    public byte[] body() {
      return response.body();
    }

    /** The body, unless the status says that the request failed. */
    public byte[] success() {
      if (status() / 100 == 2 && status() != 202) {
        return body();
      }
      String said =
          new String(body(), 0, Math.min(body().length, 400), UTF_8)
              .replaceAll("\\s+", " ")
              .strip();
      String detail =
          describe(response.uri())
              + " answered with status "
              + status()
              + (status() == 401 ? ", so the credentials are missing or wrong" : "")
              // A server may quote what it was sent, and that may be the state.
              + (said.isEmpty() || said.startsWith("<") || said.contains("lineage")
                  ? "."
                  : ": " + said);
      throw status() == 403
          ? new Blobs.Refused("Cannot " + what, detail)
          : new DiagnosticException("Cannot " + what, detail);
    }

    /** Reads the body of a success as JSON. */
    public <T> T json(java.util.function.Function<JsonReader, T> reader) {
      try {
        return JsonReader.read(success(), reader);
      } catch (FormatException e) {
        throw new DiagnosticException(
            "Cannot " + what,
            "The answer from "
                + describe(response.uri())
                + " cannot be read because "
                + e.getMessage()
                + ".");
      }
    }
  }

  private final HttpClient client;
  private final Retries retries;
  private final Log log;

  public Web(Settings settings, Tls tls, Retries retries) {
    this.retries = retries;
    log = settings.context().log();
    client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NORMAL)
            .connectTimeout(Duration.ofSeconds(30))
            .proxy(settings.proxies())
            .sslContext(tls.context())
            .build();
  }

  /** The URL without the parts that may hold a credential. */
  public static String describe(URI url) {
    return url.getScheme()
        + "://"
        + url.getHost()
        + (url.getPort() < 0 ? "" : ":" + url.getPort())
        + url.getRawPath();
  }

  /** The Authorization header for {@code USER:PASSWORD}, or for a user alone. */
  public static String basic(String login) {
    return "Basic "
        + Base64.getEncoder()
            .encodeToString((login.contains(":") ? login : login + ":").getBytes(UTF_8));
  }

  /** Makes text safe as one segment of a path or one value of a query. */
  public static String escape(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /** The request must be safe to repeat. Throws only if no answer comes at all. */
  public Reply send(
      String what, String method, URI url, Map<String, String> headers, byte @Nullable [] body) {
    HttpRequest request = request(what, method, url, headers, body);
    Duration pause = retries.shortest();
    for (int tries = 0; ; tries++) {
      Duration asked = Duration.ZERO;
      try {
        HttpResponse<byte[]> response =
            client.send(request, HttpResponse.BodyHandlers.ofByteArray());
        int status = response.statusCode();
        log.debug(() -> method + " " + describe(url) + ": " + status);
        if (!response.request().method().equals(method)) {
          throw new DiagnosticException(
              "Cannot " + what,
              describe(url)
                  + " redirects in a way that drops the request. Use "
                  + describe(response.uri())
                  + " instead.");
        }
        if (tries >= retries.count()
            || !(status == 408 || status == 429 || (status >= 500 && status != 501))) {
          return new Reply(what, response);
        }
        asked =
            response
                .headers()
                .firstValue("Retry-After")
                .filter(text -> text.matches("\\d{1,6}"))
                .map(text -> Duration.ofSeconds(Long.parseLong(text)))
                .orElse(asked);
      } catch (IOException e) {
        if (tries >= retries.count() || e instanceof SSLHandshakeException) {
          throw new DiagnosticException(
              "Cannot " + what,
              describe(url)
                  + ": "
                  + (e instanceof ConnectException || e.getMessage() == null
                      ? "there is no connection to it"
                      : e.getMessage())
                  + ".");
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new DiagnosticException("Cannot " + what, "The request was interrupted.");
      }
      pause =
          Duration.ofNanos(
              Math.min(Math.max(pause.toNanos(), asked.toNanos()), retries.longest().toNanos()));
      for (long until = System.nanoTime() + pause.toNanos(); until - System.nanoTime() > 0; ) {
        LockSupport.parkNanos(until - System.nanoTime());
      }
      pause = pause.multipliedBy(2);
    }
  }

  private static HttpRequest request(
      String what, String method, URI url, Map<String, String> headers, byte @Nullable [] body) {
    try {
      HttpRequest.Builder request =
          HttpRequest.newBuilder(url)
              .timeout(Duration.ofMinutes(5))
              .header("User-Agent", "loam/" + Product.VERSION)
              .method(
                  method,
                  body == null
                      ? HttpRequest.BodyPublishers.noBody()
                      : HttpRequest.BodyPublishers.ofByteArray(body));
      headers.forEach(request::header);
      return request.build();
    } catch (IllegalArgumentException e) {
      throw new DiagnosticException(
          "Cannot " + what,
          "A method, a header or a credential in the settings is not allowed in HTTP. It may have a"
              + " line break.");
    }
  }
}
