package dev.loam.storage.azure;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.azure.core.credential.TokenCredential;
import com.azure.core.http.HttpClient;
import com.azure.identity.AadCredentialBuilderBase;
import com.azure.identity.AzureCliCredentialBuilder;
import com.azure.identity.ClientAssertionCredentialBuilder;
import com.azure.identity.ClientCertificateCredentialBuilder;
import com.azure.identity.ClientSecretCredentialBuilder;
import com.azure.identity.ManagedIdentityCredentialBuilder;
import dev.loam.storage.remote.Settings;
import dev.loam.storage.remote.Web;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Chooses how to sign in to Microsoft Entra ID, in the peers' order. */
record AzureLogin(Settings settings, Cloud cloud, HttpClient http, Supplier<Web> web) {
  TokenCredential credential() {
    String certificate = secret("client_certificate");
    String certificatePath = text("client_certificate_path");
    if (certificate != null || certificatePath != null) {
      byte[] bytes =
          certificatePath == null
              ? Base64.getMimeDecoder().decode(requireNonNull(certificate))
              : settings.file("client_certificate_path", certificatePath);
      return application(new ClientCertificateCredentialBuilder())
          .pfxCertificate(new ByteArrayInputStream(bytes))
          .clientCertificatePassword(requireNonNullElse(secret("client_certificate_password"), ""))
          .build();
    }
    String secret = givenOrInFile("client_secret");
    if (secret != null) {
      return application(new ClientSecretCredentialBuilder()).clientSecret(secret).build();
    }
    if (flag("use_oidc") || flag("use_aks_workload_identity")) {
      return application(new ClientAssertionCredentialBuilder())
          .clientAssertion(this::assertion)
          .build();
    }
    if (flag("use_msi")) {
      if (text("msi_endpoint") != null) {
        throw settings.invalid(
            "loam does not support \"msi_endpoint\". Without it, the machine's own endpoint is"
                + " found.");
      }
      return new ManagedIdentityCredentialBuilder().clientId(givenOrInFile("client_id")).build();
    }
    if (!settings.flagOr(true, "use_cli", "ARM_USE_CLI")) {
      throw settings.invalid(
          "It has no way to sign in: give it a key, a token or a service principal, or allow"
              + " \"use_cli\".");
    }
    AzureCliCredentialBuilder cli = new AzureCliCredentialBuilder();
    return (text("tenant_id") == null ? cli : cli.tenantId(text("tenant_id"))).build();
  }

  private <B extends AadCredentialBuilderBase<B>> B application(B builder) {
    boolean workload = flag("use_aks_workload_identity");
    String client = givenOrInFile("client_id");
    return builder
        .authorityHost(cloud.login())
        .disableInstanceDiscovery()
        .httpClient(http)
        .tenantId(
            settings.required("tenant_id", "ARM_TENANT_ID", workload ? "AZURE_TENANT_ID" : ""))
        .clientId(
            client == null
                ? settings.required("client_id", "ARM_CLIENT_ID", workload ? "AZURE_CLIENT_ID" : "")
                : client);
  }

  /** The token that another issuer gave: directly, in a file, or on request in a pipeline. */
  private String assertion() {
    String token = givenOrInFile("oidc_token");
    String file =
        flag("use_aks_workload_identity") ? settings.variable("AZURE_FEDERATED_TOKEN_FILE") : null;
    if (token != null) {
      return token;
    }
    if (file != null) {
      return settings.textIn("AZURE_FEDERATED_TOKEN_FILE", file);
    }
    String url =
        settings.required(
            "oidc_request_url",
            "ARM_OIDC_REQUEST_URL",
            "ACTIONS_ID_TOKEN_REQUEST_URL",
            "SYSTEM_OIDCREQUESTURI");
    String bearer =
        settings.required(
            "oidc_request_token",
            "ARM_OIDC_REQUEST_TOKEN",
            "ACTIONS_ID_TOKEN_REQUEST_TOKEN",
            "SYSTEM_ACCESSTOKEN");
    String connection =
        settings.text(
            "ado_pipeline_service_connection_id",
            "ARM_ADO_PIPELINE_SERVICE_CONNECTION_ID",
            "ARM_OIDC_AZURE_SERVICE_CONNECTION_ID",
            "AZURESUBSCRIPTION_SERVICE_CONNECTION_ID");
    URI asked =
        settings.url(
            "oidc_request_url",
            url
                + (url.contains("?") ? "&" : "?")
                + (connection == null
                    ? "audience=" + Web.escape("api://AzureADTokenExchange")
                    : "api-version=7.1&serviceConnectionId=" + Web.escape(connection)));
    Map<String, String> headers =
        Map.of("Authorization", "Bearer " + bearer, "Content-Type", "application/json");
    return Documents.text(
        web.get()
            .send("get an OIDC token", connection == null ? "GET" : "POST", asked, headers, null),
        connection == null ? "value" : "oidcToken");
  }

  private @Nullable String givenOrInFile(String name) {
    String path = text(name + "_file_path");
    return path != null
        ? settings.textIn(name + "_file_path", path)
        : name.equals("client_id") ? text(name) : secret(name);
  }

  private @Nullable String text(String name) {
    return settings.text(name, variable(name));
  }

  private @Nullable String secret(String name) {
    return settings.secret(name, variable(name));
  }

  private boolean flag(String name) {
    return settings.flag(name, variable(name));
  }

  private static String variable(String name) {
    return "ARM_" + name.toUpperCase(Locale.ROOT);
  }
}
