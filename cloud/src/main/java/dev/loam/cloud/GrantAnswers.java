package dev.loam.cloud;

import dev.loam.net.Document;
import dev.loam.net.Urls;
import dev.loam.net.http.HttpReply;
import dev.loam.values.Value;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what the services that grant credentials answer. No error quotes a success. */
public final class GrantAnswers {
  private static final Duration UNSTATED_LIFE = Duration.ofMinutes(10);

  private GrantAnswers() {}

  /** Throws for a failure, with the reason that OAuth's or Google's form of it gives. */
  public static Document document(HttpReply reply) throws IOException {
    if (reply.isSuccess()) {
      return reply.document();
    }
    Document failure = lenient(reply);
    throw reply.failure(
        Stream.of(
                failure.text("error"),
                failure.text("error_description"),
                failure.get("error").text("message"),
                failure.text("message"))
            .filter(text -> !text.isBlank())
            .map(text -> ": " + text.strip().lines().findFirst().orElseThrow())
            .collect(Collectors.joining()));
  }

  /** Empty if the body is not JSON. */
  public static Document lenient(HttpReply reply) {
    try {
      return Document.parse(reply.body().array(), "");
    } catch (IOException notJson) {
      return new Document(Value.NULL);
    }
  }

  public static String required(Document answer, String name, HttpReply reply) throws IOException {
    if (answer.text(name).isEmpty()) {
      throw new IOException("the answer from " + Urls.display(reply.url()) + " has no " + name);
    }
    return answer.text(name);
  }

  /** The time so many seconds from now. */
  public static Instant after(String seconds) {
    return Instant.now()
        .plus(
            seconds.matches("\\d{1,10}")
                ? Duration.ofSeconds(Long.parseLong(seconds))
                : UNSTATED_LIFE);
  }

  /** A time as in RFC 3339, or null for an empty text. {@code what} gave it. */
  public static @Nullable Instant time(String text, String what) throws IOException {
    try {
      return text.isEmpty() ? null : OffsetDateTime.parse(text).toInstant();
    } catch (DateTimeException e) {
      throw new IOException(
          what + " has an expiry that is no time such as 2030-01-31T12:00:00Z", e);
    }
  }
}
