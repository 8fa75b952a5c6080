package dev.loam.storage.azure;

import dev.loam.storage.remote.SettingsSchema;
import dev.loam.values.Type;

/** The settings that say which of Azure's clouds to reach, and as whom. */
public final class AzureSettings {
  private AzureSettings() {}

  public static SettingsSchema schema() {
    return new SettingsSchema()
        .texts(
            "subscription_id",
            "environment",
            "metadata_host",
            "tenant_id",
            "client_id",
            "client_id_file_path",
            "client_certificate_path",
            "client_secret_file_path",
            "msi_endpoint",
            "ado_pipeline_service_connection_id",
            "oidc_request_url",
            "oidc_token_file_path")
        .secrets(
            "client_certificate",
            "client_certificate_password",
            "client_secret",
            "oidc_request_token",
            "oidc_token")
        .of(Type.BOOL, "use_msi", "use_oidc", "use_aks_workload_identity", "use_cli");
  }
}
