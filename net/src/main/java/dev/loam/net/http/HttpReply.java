package dev.loam.net.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.model.Bytes;
import dev.loam.net.Document;
import dev.loam.net.NetworkException;
import dev.loam.net.Urls;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import okhttp3.Headers;
import okhttp3.HttpUrl;

/** A whole answer. {@code url} is where any redirects led. */
public record HttpReply(HttpUrl url, int status, Headers headers, Bytes body) {
  public boolean isSuccess() {
    return status / 100 == 2;
  }

  public HttpReply requireSuccess() throws NetworkException {
    if (!isSuccess()) {
      throw failure(status == 401 || status == 403 ? ". Check the credentials for this host" : "");
    }
    return this;
  }

  /** {@code more} follows the status in the message. */
  public NetworkException failure(String more) {
    return new NetworkException(
        status,
        Urls.display(url)
            + ": the server answered with status "
            + RequestFailures.status(status)
            + more);
  }

  /** The body of a success. */
  public byte[] bytes() throws NetworkException {
    return requireSuccess().body.array();
  }

  /** The body, whatever the status. */
  public String text() {
    return new String(body.array(), UTF_8);
  }

  /** The body of a success, as JSON. */
  public Document document() throws IOException {
    return Document.parse(bytes(), "the answer from " + Urls.display(url));
  }

  /** Empty if there is no such header. */
  public String header(String name) {
    return headers.get(name) instanceof String value ? value : "";
  }

  /** A link in the answer. */
  public HttpUrl resolve(String link) throws IOException {
    HttpUrl resolved = link.isEmpty() ? null : url.resolve(link);
    if (resolved == null) {
      throw new IOException("the answer from " + Urls.display(url) + " lacks a valid URL");
    }
    return resolved;
  }

  boolean isPassingFailure() {
    return status == 408 || status == 429 || (status >= 500 && status != 501);
  }

  Duration askedPause() {
    if (header("Retry-After").matches("\\d{1,9}")) {
      return Duration.ofSeconds(Long.parseLong(header("Retry-After")));
    }
    return headers.getInstant("Retry-After") instanceof Instant until
        ? Duration.between(Instant.now(), until)
        : Duration.ZERO;
  }
}
