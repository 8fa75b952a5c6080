package dev.loam.cloud.google;

import static java.util.Objects.requireNonNullElse;

import dev.loam.cloud.BearerToken;
import dev.loam.cloud.Renewing;
import dev.loam.cloud.Source;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.net.NetworkException;
import dev.loam.net.ServiceSettings;
import dev.loam.net.http.Http;
import dev.loam.net.http.Retries;
import dev.loam.net.proxy.Proxies;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Map;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Google Cloud, as the identity that settings like the {@code gcs} backend's lead to. */
public final class GoogleLogin {
  private static final String USUAL_FILE = "~/.config/gcloud/application_default_credentials.json";

  private final Source<BearerToken> token;
  private final @Nullable String quotaProject;

  /** Throws a {@link DiagnosticException} if the settings or their files make no sense. */
  public GoogleLogin(ServiceSettings settings) {
    Http http = new Http(settings.surroundings());
    String given = settings.secret("access_token", "GOOGLE_OAUTH_ACCESS_TOKEN");
    CredentialsFile file = given == null ? file(settings, http) : null;
    Source<BearerToken> source =
        given != null
            ? () -> new BearerToken(given, null)
            : file != null ? file.source() : () -> ofMachine(settings, http);
    String account =
        settings.text(
            "impersonate_service_account",
            "GOOGLE_BACKEND_IMPERSONATE_SERVICE_ACCOUNT",
            "GOOGLE_IMPERSONATE_SERVICE_ACCOUNT");
    if (account != null) {
      source =
          new Impersonation(
              settings.surroundings(),
              http,
              source,
              Impersonation.url(settings, account),
              settings.texts("impersonate_service_account_delegates"),
              Impersonation.USUAL_SECONDS);
    }
    token = new Renewing<>(source);
    quotaProject =
        settings.variable("GOOGLE_CLOUD_QUOTA_PROJECT") instanceof String project
            ? project
            : file == null || account != null ? null : file.quotaProject();
  }

  /** The domain of the services, which a sovereign cloud changes. */
  public static String universe(ServiceSettings settings) {
    return settings.textOr(
        "googleapis.com",
        "universe_domain",
        "GOOGLE_BACKEND_UNIVERSE_DOMAIN",
        "GOOGLE_CLOUD_UNIVERSE_DOMAIN");
  }

  /** The headers for a request. The token in them is renewed when it is about to expire. */
  public Map<String, String> headers() throws IOException {
    String login = token.get().header();
    return quotaProject == null
        ? Map.of("Authorization", login)
        : Map.of("Authorization", login, "X-Goog-User-Project", quotaProject);
  }

  private static @Nullable CredentialsFile file(ServiceSettings settings, Http http) {
    String[] variables = {
      "GOOGLE_BACKEND_CREDENTIALS", "GOOGLE_CREDENTIALS", "GOOGLE_APPLICATION_CREDENTIALS"
    };
    String given = settings.text("credentials", variables);
    if (given != null) {
      String source = settings.source("credentials", variables);
      return CredentialsFile.of(
          settings,
          http,
          source,
          given.strip().startsWith("{") ? given : settings.secretIn(source, given));
    }
    return Files.exists(settings.path(USUAL_FILE))
        ? CredentialsFile.of(settings, http, USUAL_FILE, settings.secretIn(USUAL_FILE, USUAL_FILE))
        : null;
  }

  private static BearerToken ofMachine(ServiceSettings settings, Http http) throws IOException {
    String host = settings.variable("GCE_METADATA_HOST");
    String reason = "NO_GCE_CHECK turns off the metadata server";
    if (host != null || !"true".equalsIgnoreCase(settings.variable("NO_GCE_CHECK"))) {
      HttpUrl url =
          settings.url(
              "GCE_METADATA_HOST",
              "http://"
                  + requireNonNullElse(host, "169.254.169.254")
                  + "/computeMetadata/v1/instance/service-accounts/default/token");
      try {
        return BearerToken.granted(
            settings.surroundings(),
            http.with(Proxies.NONE)
                .withPatience(Duration.ofSeconds(3))
                .with(Retries.USUAL.times(2))
                .request("GET", url)
                .header("Metadata-Flavor", "Google")
                .send());
      } catch (NetworkException e) {
        reason = "The metadata server has none: " + e.getMessage();
      }
    }
    throw new DiagnosticException(
        "No Google credentials",
        "Set GOOGLE_APPLICATION_CREDENTIALS, or run \"gcloud auth application-default login\". "
            + reason
            + ".");
  }
}
