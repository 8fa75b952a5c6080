package dev.loam.storage.azure;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.azure.core.credential.TokenCredential;
import com.azure.core.credential.TokenRequestContext;
import com.azure.core.http.HttpClient;
import com.azure.core.http.jdk.httpclient.JdkHttpClientBuilder;
import com.azure.core.util.Configuration;
import com.azure.identity.AadCredentialBuilderBase;
import com.azure.identity.AzureCliCredentialBuilder;
import com.azure.identity.ClientAssertionCredentialBuilder;
import com.azure.identity.ClientCertificateCredentialBuilder;
import com.azure.identity.ClientSecretCredentialBuilder;
import com.azure.identity.ManagedIdentityCredentialBuilder;
import dev.loam.storage.remote.Settings;
import dev.loam.storage.remote.SettingsSchema;
import dev.loam.storage.remote.Tls;
import dev.loam.storage.remote.Web;
import dev.loam.values.Type;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.time.Duration;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chooses how to sign in to Microsoft Entra ID, in the peers' order. */
public final class AzureLogin {
  private static final Duration SIGN_IN_PATIENCE = Duration.ofMinutes(1);

  private final Settings settings;
  private final Tls tls;
  private final Cloud cloud;

  public AzureLogin(Settings settings) {
    this.settings = settings;
    tls = new Tls(settings, false, null);
    cloud = Cloud.of(settings, this::web);
  }

  /** The settings that say which cloud to reach, and as whom. */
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

  Cloud cloud() {
    return cloud;
  }

  /** {@code patience} is for a silent server; zero has no limit. */
  HttpClient http(Duration patience) {
    return new JdkHttpClientBuilder(
            java.net.http.HttpClient.newBuilder()
                .proxy(settings.proxies())
                .sslContext(tls.context()))
        .responseTimeout(patience)
        .readTimeout(patience)
        .configuration(Configuration.NONE)
        .build();
  }

  public Web web() {
    return new Web(settings, tls, Web.Retries.USUAL);
  }

  /**
   * Signs in, and gives the header that a service such as {@code https://vault.azure.net} takes.
   */
  public Map<String, String> authorization(String service) {
    return Failures.attempt(
        "sign in to Azure",
        "For " + settings.subject(),
        () ->
            Map.of(
                "Authorization",
                "Bearer "
                    + credential()
                        .getTokenSync(new TokenRequestContext().addScopes(service + "/.default"))
                        .getToken()));
  }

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
        .httpClient(http(SIGN_IN_PATIENCE))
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
      return settings.secretIn("AZURE_FEDERATED_TOKEN_FILE", file);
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
    settings.context().secrets().add(bearer);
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
        web().send("get an OIDC token", connection == null ? "GET" : "POST", asked, headers, null),
        connection == null ? "value" : "oidcToken");
  }

  private @Nullable String givenOrInFile(String name) {
    String path = text(name + "_file_path");
    return path != null
        ? settings.secretIn(name + "_file_path", path)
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
