package dev.loam.cloud;

import dev.loam.net.Document;
import dev.loam.net.Surroundings;
import dev.loam.net.http.HttpReply;
import java.io.IOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A bearer token. */
public record BearerToken(String text, @Nullable Instant expiry) implements Renewing.Expiring {
  /** From the answer of an OAuth 2 server. It is masked from now on. */
  public static BearerToken granted(Surroundings surroundings, HttpReply reply) throws IOException {
    Document answer = GrantAnswers.document(reply);
    String text = GrantAnswers.required(answer, "access_token", reply);
    surroundings.secrets().add(text);
    // Azure's managed identities are cached, and say when a token ends rather than how long it has.
    return new BearerToken(
        text,
        answer.text("expires_on").matches("\\d{1,12}")
            ? Instant.ofEpochSecond(Long.parseLong(answer.text("expires_on")))
            : GrantAnswers.after(answer.text("expires_in")));
  }

  public String header() {
    return "Bearer " + text;
  }

  @Override
  public String toString() {
    return "a token";
  }
}
