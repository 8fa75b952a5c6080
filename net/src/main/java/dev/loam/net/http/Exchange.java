package dev.loam.net.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.model.Product;
import dev.loam.net.NetworkException;
import dev.loam.net.Surroundings;
import dev.loam.net.Urls;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** One request, put together and then sent. It must be safe to repeat, unless it has no retries. */
public final class Exchange {
  /** Adds to the headers of each try. A signed request follows no redirect. */
  public interface Signer {
    void sign(String method, HttpUrl url, Map<String, String> headers, byte[] body)
        throws IOException;
  }

  /** Hears how a download goes. The total is negative if it is not known. */
  public interface Progress {
    void reached(long bytes, long total);
  }

  private static final int MOST_REDIRECTS = 10;

  private final Http http;
  private final String method;
  private final HttpUrl url;
  private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private byte @Nullable [] body;
  private Retries retries;
  private Predicate<HttpReply> passing = HttpReply::isPassingFailure;
  private @Nullable Signer signer;
  private Receiver receiver = Receiver.IN_MEMORY;

  Exchange(Http http, String method, HttpUrl url, Retries retries) {
    this.http = http;
    this.method = method;
    this.url = url;
    this.retries = retries;
    headers.put(
        "User-Agent", "Terraform/" + Product.COMPATIBLE_VERSION + " loam/" + Product.VERSION);
  }

  public Exchange header(String name, String value) {
    headers.put(name, value);
    return this;
  }

  public Exchange headers(Map<String, String> more) {
    headers.putAll(more);
    return this;
  }

  public Exchange body(byte @Nullable [] content) {
    body = content;
    return this;
  }

  public Exchange json(byte[] content) {
    return header("Content-Type", "application/json").body(content);
  }

  public Exchange form(Map<String, String> fields) {
    return header("Content-Type", "application/x-www-form-urlencoded")
        .body(Urls.form(new TreeMap<>(fields)).getBytes(UTF_8));
  }

  public Exchange retrying(Retries others) {
    retries = others;
    return this;
  }

  /** For a service that has passing failures besides 408, 429 and the 5xx statuses. */
  public Exchange retryingAlso(Predicate<HttpReply> more) {
    passing = passing.or(more);
    return this;
  }

  public Exchange signedBy(Signer other) {
    signer = other;
    return this;
  }

  /** Refuses an answer of more bytes. */
  public Exchange atMost(long bytes) {
    receiver = new Receiver(bytes, receiver.file(), receiver.progress());
    return this;
  }

  /** The body of a success goes to the file, and not into the reply. */
  public Exchange savingTo(Path file, Progress progress) {
    receiver = new Receiver(receiver.limit(), file, progress);
    return this;
  }

  /**
   * Gives the last answer, whatever its status. Throws a {@link NetworkException} if there is none,
   * and another exception only for the file or the signer.
   */
  public HttpReply send() throws IOException {
    Pauses pauses = null;
    while (true) {
      HttpReply reply = null;
      NetworkException failure = null;
      Map<String, String> sent = headersToSend();
      try {
        reply = follow(sent);
        if (reply.isSuccess() || !passing.test(reply)) {
          return reply;
        }
      } catch (NetworkException e) {
        if (!e.kind().isPassing()) {
          throw e;
        }
        failure = e;
      }
      Surroundings surroundings = http.surroundings();
      pauses = pauses == null ? new Pauses(surroundings, retries) : pauses;
      if (!pauses.take(reply == null ? Duration.ZERO : reply.askedPause())) {
        if (surroundings.cancellation().isRequested()
            && surroundings.onInterrupt() == Surroundings.OnInterrupt.GIVE_UP) {
          throw RequestFailures.interrupted(url);
        }
        if (reply != null) {
          return reply;
        }
        throw failure;
      }
    }
  }

  private Map<String, String> headersToSend() throws IOException {
    Map<String, String> sent = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    sent.putAll(headers);
    if (signer != null) {
      signer.sign(method, url, sent, body == null ? new byte[0] : body);
    }
    return sent;
  }

  private HttpReply follow(Map<String, String> sent) throws IOException {
    HttpUrl at = url;
    for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      if (!at.username().isEmpty() || !at.password().isEmpty()) {
        sent.putIfAbsent("Authorization", Credentials.basic(at.username(), at.password(), UTF_8));
      }
      HttpReply reply = new Hop(http, method, at, sent, body, receiver).run();
      if (signer != null || !isRedirect(reply.status()) || reply.header("Location").isEmpty()) {
        return reply;
      }
      HttpUrl next = at.resolve(reply.header("Location"));
      if (next == null) {
        throw RequestFailures.unusable(url, "it redirects to something that is no HTTP URL");
      } else if (at.isHttps() && !next.isHttps()) {
        throw RequestFailures.unusable(url, "it redirects from HTTPS to plain HTTP");
      } else if (dropsRequest(reply.status())) {
        throw RequestFailures.unusable(
            url,
            "it redirects in a way that drops the request. Use " + Urls.display(next) + " instead");
      }
      if (!isSameServer(at, next)) {
        sent.keySet().removeIf(name -> isCredential(name) || name.equalsIgnoreCase("Host"));
      }
      at = next;
    }
    throw RequestFailures.unusable(url, "it redirects more than " + MOST_REDIRECTS + " times");
  }

  /** Whether a header's name suggests that its value is secret. */
  public static boolean isCredential(String header) {
    return header.matches("(?i).*(auth|token|key|secret|cookie).*");
  }

  private static boolean isRedirect(int status) {
    return (status >= 301 && status <= 303) || status == 307 || status == 308;
  }

  private boolean dropsRequest(int status) {
    return status == 303 ? !method.matches("GET|HEAD") : status < 303 && method.equals("POST");
  }

  private static boolean isSameServer(HttpUrl from, HttpUrl to) {
    return from.host().equals(to.host())
        && (from.port() == to.port() || (from.port() == 80 && to.port() == 443));
  }
}
