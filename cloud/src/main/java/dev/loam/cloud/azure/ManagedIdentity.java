package dev.loam.cloud.azure;

import dev.loam.cloud.BearerToken;
import dev.loam.net.ServiceSettings;
import dev.loam.net.http.Exchange;
import dev.loam.net.http.Http;
import dev.loam.net.proxy.Proxies;
import java.io.IOException;
import java.time.Duration;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** The identity that Azure gives to the machine, the app or the shell that loam runs in. */
record ManagedIdentity(ArmSettings arm, Http http) {
  private static final String USUAL = "http://169.254.169.254/metadata/identity/oauth2/token";

  BearerToken token(String service, @Nullable String client) throws IOException {
    ServiceSettings settings = arm.all();
    Exchange request;
    // App Service and Container Apps have no instance metadata service.
    if (arm.text("msi_endpoint") == null
        && settings.variable("IDENTITY_ENDPOINT") instanceof String address
        && settings.secret(ServiceSettings.NO_SETTING, "IDENTITY_HEADER")
            instanceof String secret) {
      request =
          request(settings.url("IDENTITY_ENDPOINT", address), "2019-08-01", service, client)
              .header("X-Identity-Header", secret);
    } else {
      // Cloud Shell sets MSI_ENDPOINT.
      String[] variables = {"ARM_MSI_ENDPOINT", "MSI_ENDPOINT"};
      request =
          request(
                  settings.url("msi_endpoint", settings.textOr(USUAL, "msi_endpoint", variables)),
                  "2018-02-01",
                  service,
                  client)
              // The service answers so while it is being updated.
              .retryingAlso(reply -> reply.status() == 404 || reply.status() == 410);
    }
    return BearerToken.granted(settings.surroundings(), request.send());
  }

  private Exchange request(
      HttpUrl server, String version, String service, @Nullable String client) {
    HttpUrl.Builder url =
        server
            .newBuilder()
            .setQueryParameter("api-version", version)
            .setQueryParameter("resource", service);
    if (client != null) {
      url.setQueryParameter("client_id", client);
    }
    return http.with(Proxies.NONE)
        .withPatience(Duration.ofSeconds(10))
        .request("GET", url.build())
        .header("Metadata", "true");
  }
}
