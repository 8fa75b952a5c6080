package dev.loam.storage.gcs;

import dev.loam.storage.remote.Settings;
import dev.loam.storage.remote.SettingsSchema;
import dev.loam.values.Type;
import java.util.Map;
import java.util.function.Supplier;

/** The settings that say as whom to reach Google Cloud. */
public final class GoogleAccess {
  private GoogleAccess() {}

  public static SettingsSchema schema() {
    return new SettingsSchema()
        .secrets("credentials", "access_token")
        .texts("impersonate_service_account")
        .of(Type.list(Type.STRING), "impersonate_service_account_delegates");
  }

  /** Gives the headers for each request. A plain token does not load Google's library. */
  public static Supplier<Map<String, String>> headers(Settings settings) {
    String token = settings.secret("access_token", "GOOGLE_OAUTH_ACCESS_TOKEN");
    String impersonated =
        settings.text(
            "impersonate_service_account",
            "GOOGLE_BACKEND_IMPERSONATE_SERVICE_ACCOUNT",
            "GOOGLE_IMPERSONATE_SERVICE_ACCOUNT");
    return token != null && impersonated == null
        ? () -> Map.of("Authorization", "Bearer " + token)
        : new GoogleLogin(settings, token, impersonated)::headers;
  }
}
