package dev.loam.cloud.aws;

import static java.util.Objects.requireNonNullElse;

import dev.loam.cloud.GrantAnswers;
import dev.loam.cloud.Renewing;
import dev.loam.net.Surroundings;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What signs a request. The token is empty for keys that are not temporary. */
public record AwsKeys(String id, String secret, String token, @Nullable Instant expiry)
    implements Renewing.Expiring {
  /** Each service has its own spelling of the same members. {@code what} gave them. */
  public static AwsKeys in(Map<String, String> members, String what) throws IOException {
    Map<String, String> any = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    any.putAll(members);
    String id = any.getOrDefault("AccessKeyId", "");
    String secret = any.getOrDefault("SecretAccessKey", "");
    if (id.isEmpty() || secret.isEmpty()) {
      throw new IOException(what + " has no AccessKeyId or no SecretAccessKey");
    }
    String expiry = any.getOrDefault("Expiration", any.getOrDefault("ExpiresAt", ""));
    return new AwsKeys(
        id,
        secret,
        any.getOrDefault("SessionToken", any.getOrDefault("Token", "")),
        expiry.matches("\\d{1,15}")
            ? Instant.ofEpochMilli(Long.parseLong(expiry))
            : GrantAnswers.time(expiry, what));
  }

  /** Null unless both parts are set. */
  public static @Nullable AwsKeys inEnvironment(Surroundings surroundings) {
    String id = surroundings.variable("AWS_ACCESS_KEY_ID", "AWS_ACCESS_KEY");
    String secret = surroundings.variable("AWS_SECRET_ACCESS_KEY", "AWS_SECRET_KEY");
    return id == null || secret == null
        ? null
        : new AwsKeys(
            id, secret, requireNonNullElse(surroundings.variable("AWS_SESSION_TOKEN"), ""), null);
  }

  @Override
  public String toString() {
    return id;
  }
}
