package dev.loam.storage.azure;

import dev.loam.cloud.GrantAnswers;
import dev.loam.cloud.azure.AzureLogin;
import dev.loam.cloud.azure.SharedKey;
import dev.loam.net.Document;
import dev.loam.net.ServiceSettings;
import dev.loam.net.Urls;
import dev.loam.net.http.Exchange;
import dev.loam.net.http.Http;
import dev.loam.net.http.HttpReply;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Where a storage account's blobs are, and what lets a request in. */
record Account(Http http, String endpoint, @Nullable String query, Exchange.Signer signer) {
  private static final String STORAGE = "https://storage.azure.com";

  /** A key wins over a SAS token, and that over Entra ID. With none, the key is looked up. */
  static Account of(ServiceSettings settings) throws IOException {
    AzureLogin login = new AzureLogin(settings);
    Http http =
        login
            .http()
            .withPatience(
                Duration.ofSeconds(
                    settings.countOr(300, "timeout_seconds", "ARM_TIMEOUT_SECONDS")));
    String name = settings.required("storage_account_name");
    String key = settings.secret("access_key", "ARM_ACCESS_KEY");
    String signature = settings.secret("sas_token", "ARM_SAS_TOKEN");
    boolean entra = settings.flag("use_azuread_auth", "ARM_USE_AZUREAD");
    boolean looksUpKey = key == null && signature == null && !entra;

    String endpoint = "https://" + name + ".blob." + login.cloud().storageSuffix();
    boolean asked = settings.flag("lookup_blob_endpoint", "ARM_USE_DNS_ZONE_ENDPOINT");
    if (asked || looksUpKey) {
      HttpReply reply = manage(settings, login, "GET", "");
      // Leave to list the keys does not include leave to read the account.
      if (asked || reply.isSuccess()) {
        Document endpoints = GrantAnswers.document(reply).get("properties").get("primaryEndpoints");
        endpoint = GrantAnswers.required(endpoints, "blob", reply).replaceFirst("/$", "");
      }
    }
    if (looksUpKey) {
      key = fullKey(manage(settings, login, "POST", "/listKeys"));
      settings.surroundings().secrets().add(key);
    }

    if (key != null) {
      SharedKey shared = new SharedKey(name, decode(settings, key));
      return new Account(
          http,
          endpoint,
          null,
          (method, url, headers, body) ->
              headers.put(
                  "Authorization", shared.authorization(method, url, headers, body.length)));
    } else if (signature != null) {
      return new Account(
          http, endpoint, signature.strip().replaceFirst("^\\?", ""), (_, _, _, _) -> {});
    }
    login.authorization(STORAGE);
    return new Account(
        http,
        endpoint,
        null,
        (_, _, headers, _) -> headers.put("Authorization", login.authorization(STORAGE)));
  }

  private static byte[] decode(ServiceSettings settings, String key) {
    if (!key.strip()
        .matches("([A-Za-z0-9+/]{4})*[A-Za-z0-9+/]{2}([A-Za-z0-9+/][A-Za-z0-9+/=]|==)")) {
      throw settings.invalid(
          settings.source("access_key", "ARM_ACCESS_KEY") + " must be a key in Base64.");
    }
    return Base64.getDecoder().decode(key.strip());
  }

  private static String fullKey(HttpReply reply) throws IOException {
    return GrantAnswers.document(reply).get("keys").items().stream()
        .filter(key -> !key.text("permissions").equalsIgnoreCase("Read"))
        .map(key -> key.text("value"))
        .findFirst()
        .orElseThrow(() -> new IOException("the storage account has no key that may write"));
  }

  /** Asks Resource Manager about the storage account. */
  private static HttpReply manage(
      ServiceSettings settings, AzureLogin login, String method, String action) throws IOException {
    String group = settings.required("resource_group_name");
    String management = login.cloud().management();
    HttpUrl url =
        Urls.parse(
            "%s/subscriptions/%s/resourceGroups/%s/providers/Microsoft.Storage/storageAccounts/%s%s?api-version=2023-01-01"
                .formatted(
                    management,
                    Urls.escape(login.subscription()),
                    Urls.escape(group),
                    Urls.escape(settings.required("storage_account_name")),
                    action));
    return login
        .http()
        .request(method, url)
        .header("Authorization", login.authorization(management))
        .send();
  }

  @Override
  public String toString() {
    return endpoint;
  }
}
