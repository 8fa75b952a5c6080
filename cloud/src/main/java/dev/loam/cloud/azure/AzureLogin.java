package dev.loam.cloud.azure;

import dev.loam.cloud.BearerToken;
import dev.loam.cloud.Renewing;
import dev.loam.cloud.Source;
import dev.loam.net.ServiceSettings;
import dev.loam.net.Urls;
import dev.loam.net.http.Http;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import okhttp3.HttpUrl;

/**
 * Signs in to Microsoft Entra ID in the first of Terraform's ways for which the settings are whole.
 */
public final class AzureLogin {
  private final ServiceSettings settings;
  private final ArmSettings arm;
  private final Http http;
  private final AzureCloud cloud;
  private final AzureCli cli;
  private final Map<String, Source<BearerToken>> tokens = new HashMap<>();

  public AzureLogin(ServiceSettings settings) throws IOException {
    this.settings = settings;
    arm = new ArmSettings(settings);
    http = new Http(settings.surroundings());
    cloud = AzureCloud.of(settings, http);
    cli = new AzureCli(settings.surroundings());
  }

  public AzureCloud cloud() {
    return cloud;
  }

  public Http http() {
    return http;
  }

  /** The header that a service such as {@code https://vault.azure.net} takes. */
  public synchronized String authorization(String service) throws IOException {
    return tokens
        .computeIfAbsent(service, _ -> new Renewing<>(() -> token(service)))
        .get()
        .header();
  }

  /** The one in the settings or else, for someone who signs in with it, the Azure CLI's. */
  public String subscription() throws IOException {
    authorization(cloud.management());
    return arm.text("subscription_id") == null && cli.wasAsked()
        ? cli.subscription()
        : settings.required("subscription_id", "ARM_SUBSCRIPTION_ID");
  }

  private BearerToken token(String service) throws IOException {
    String tenant = arm.id("tenant_id");
    String client = arm.id("client_id");
    if (tenant != null && client != null) {
      HttpUrl url =
          Urls.below(settings.url("metadata_host", cloud.login()), tenant + "/oauth2/v2.0/token");
      Map<String, String> fields = new HashMap<>(new Application(arm, http, client, url).proof());
      if (!fields.isEmpty()) {
        fields.put("grant_type", "client_credentials");
        fields.put("client_id", client);
        fields.put("scope", service + "/.default");
        return BearerToken.granted(
            settings.surroundings(), http.request("POST", url).form(fields).send());
      }
    }
    if (arm.flag("use_msi")) {
      return new ManagedIdentity(arm, http).token(service, client);
    }
    if (!settings.flagOr(true, "use_cli", "ARM_USE_CLI")) {
      throw settings.invalid(
          "It has no way to sign in: give it a key, a token, or a service principal with its"
              + " \"tenant_id\" and \"client_id\", or allow \"use_cli\".");
    }
    return cli.token(service, tenant);
  }
}
