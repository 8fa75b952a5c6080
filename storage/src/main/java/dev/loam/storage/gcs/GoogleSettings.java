package dev.loam.storage.gcs;

import dev.loam.storage.remote.SettingsSchema;
import dev.loam.values.Type;

/** The settings that say as whom to reach Google Cloud. */
public final class GoogleSettings {
  private GoogleSettings() {}

  public static SettingsSchema schema() {
    return new SettingsSchema()
        .secrets("credentials", "access_token")
        .texts("impersonate_service_account")
        .of(Type.list(Type.STRING), "impersonate_service_account_delegates");
  }
}
