package dev.loam.cloud.aws;

import dev.loam.cloud.Source;
import dev.loam.model.run.Secrets;
import dev.loam.net.ServiceSettings;
import dev.loam.net.http.Exchange;
import dev.loam.net.http.Http;
import dev.loam.net.http.HttpReply;
import dev.loam.net.http.Retries;
import dev.loam.net.proxy.Proxies;
import dev.loam.net.tls.Tls;
import dev.loam.net.tls.TlsSettings;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import okhttp3.HttpUrl;

/** Requests to AWS, with the settings' proxies, authorities and retries. */
final class Transport {
  /** What AWS's SDKs try again, whatever the status. */
  private static final Set<String> PASSING =
      Set.of(
          "BandwidthLimitExceeded",
          "IDPCommunicationError",
          "LimitExceededException",
          "PriorRequestNotComplete",
          "ProvisionedThroughputExceededException",
          "RequestLimitExceeded",
          "RequestThrottled",
          "RequestThrottledException",
          "RequestTimeout",
          "RequestTimeoutException",
          "SlowDown",
          "ThrottledException",
          "Throttling",
          "ThrottlingException",
          "TooManyRequestsException",
          "TransactionInProgressException");

  /** A clock that is further off than this makes signatures invalid. */
  private static final Duration TOLERATED_SKEW = Duration.ofMinutes(4);

  private final Http http;
  private final Secrets secrets;
  private volatile Duration skew = Duration.ZERO;

  Transport(ServiceSettings settings, Profile profile) {
    if (!settings.textOr("standard", "retry_mode", "AWS_RETRY_MODE").matches("standard|adaptive")) {
      throw settings.invalid(
          settings.source("retry_mode", "AWS_RETRY_MODE")
              + " must be \"standard\" or \"adaptive\".");
    }
    secrets = settings.surroundings().secrets();
    http =
        new Http(settings.surroundings())
            .with(proxies(settings))
            .with(tls(settings, profile))
            .withPatience(Duration.ofMinutes(2))
            .with(
                new Retries(
                    settings.countOr(5, "max_retries"),
                    Duration.ofMillis(200),
                    Duration.ofSeconds(20)));
  }

  /** {@code http_proxy} serves secure requests too, if nothing else does. */
  private static Proxies proxies(ServiceSettings settings) {
    Proxies usual = Proxies.of(settings.surroundings());
    boolean borrows = usual.secure().text().isEmpty() && !settings.has("https_proxy");
    return new Proxies(
        choice(settings, "http_proxy", usual.plain()),
        choice(settings, borrows ? "http_proxy" : "https_proxy", usual.secure()),
        settings.textOr(usual.exemptions(), "no_proxy"));
  }

  private static Proxies.Choice choice(
      ServiceSettings settings, String name, Proxies.Choice usual) {
    return settings.text(name) instanceof String text
        ? new Proxies.Choice(settings.source(name), text)
        : usual;
  }

  private static Tls tls(ServiceSettings settings, Profile profile) {
    String source = settings.source("custom_ca_bundle", "AWS_CA_BUNDLE");
    String path = settings.text("custom_ca_bundle", "AWS_CA_BUNDLE");
    if (path != null) {
      path = Profiles.expand(settings, path);
    } else if (profile.has("ca_bundle")) {
      source = "ca_bundle of the " + profile;
      path = profile.text("ca_bundle");
    }
    return TlsSettings.of(
        settings,
        settings.flag("insecure"),
        source,
        path == null ? null : settings.file(source, path));
  }

  Http http() {
    return http;
  }

  Exchange unsigned(String method, HttpUrl url) {
    return http.request(method, url)
        .retryingAlso(reply -> PASSING.contains(AwsException.of(reply).code()));
  }

  Exchange signed(String method, HttpUrl url, Signature signature, Source<AwsKeys> source) {
    return unsigned(method, url)
        .retryingAlso(this::correctsClock)
        .signedBy((_, _, headers, body) -> {
          AwsKeys keys = source.get();
          secrets.add(keys.secret());
          secrets.add(keys.token());
          signature.sign(keys, Instant.now().plus(skew), method, url, headers, body);
        });
  }

  private boolean correctsClock(HttpReply reply) {
    if ((reply.status() == 400 || reply.status() == 403)
        && reply.headers().getInstant("Date") instanceof Instant theirs) {
      Duration found = Duration.between(Instant.now(), theirs);
      if (found.minus(skew).abs().compareTo(TOLERATED_SKEW) > 0) {
        skew = found;
        return true;
      }
    }
    return false;
  }

  /** Gives only a success. */
  static HttpReply send(Exchange request) throws IOException {
    HttpReply reply = request.send();
    if (!reply.isSuccess()) {
      throw AwsException.of(reply);
    }
    return reply;
  }
}
