package dev.loam.cloud.azure;

import dev.loam.cloud.GrantAnswers;
import dev.loam.net.Document;
import dev.loam.net.ServiceSettings;
import dev.loam.net.http.Http;
import dev.loam.net.http.HttpReply;
import java.io.IOException;
import java.util.Locale;
import okhttp3.HttpUrl;

/** The addresses of one of Azure's clouds. */
public record AzureCloud(String login, String management, String storageSuffix) {
  static AzureCloud of(ServiceSettings settings, Http http) throws IOException {
    String host = settings.text("metadata_host", "ARM_METADATA_HOSTNAME", "ARM_METADATA_HOST");
    if (host != null) {
      HttpUrl url =
          settings.url(
              "metadata_host", "https://" + host + "/metadata/endpoints?api-version=2022-09-01");
      HttpReply reply = http.request("GET", url).send();
      Document answer = GrantAnswers.document(reply);
      Document cloud = answer.items().isEmpty() ? answer : answer.items().getFirst();
      return new AzureCloud(
          GrantAnswers.required(cloud.get("authentication"), "loginEndpoint", reply)
              .replaceFirst("/$", ""),
          GrantAnswers.required(cloud, "resourceManager", reply).replaceFirst("/$", ""),
          GrantAnswers.required(cloud.get("suffixes"), "storage", reply));
    }
    return switch (settings
        .textOr("public", "environment", "ARM_ENVIRONMENT")
        .toLowerCase(Locale.ROOT)) {
      case "public", "global", "canary" ->
          known("login.microsoftonline.com", "management.azure.com", "core.windows.net");
      case "usgovernment", "usgovernmentl4", "usgovernmentl5", "dod" ->
          known(
              "login.microsoftonline.us", "management.usgovcloudapi.net", "core.usgovcloudapi.net");
      case "china" ->
          known("login.chinacloudapi.cn", "management.chinacloudapi.cn", "core.chinacloudapi.cn");
      default ->
          throw settings.invalid(
              settings.source("environment", "ARM_ENVIRONMENT")
                  + " must be public, usgovernment or china. For another cloud, set"
                  + " \"metadata_host\".");
    };
  }

  private static AzureCloud known(String login, String management, String storageSuffix) {
    return new AzureCloud("https://" + login, "https://" + management, storageSuffix);
  }
}
