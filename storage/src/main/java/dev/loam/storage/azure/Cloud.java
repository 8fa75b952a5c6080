package dev.loam.storage.azure;

import dev.loam.storage.format.JsonReader;
import dev.loam.storage.remote.Settings;
import dev.loam.storage.remote.Web;
import dev.loam.values.Value;
import dev.loam.values.codec.ValueJson;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/** The addresses of one of Azure's clouds. */
record Cloud(String login, String management, String storageSuffix) {
  static Cloud of(Settings settings, Supplier<Web> web) {
    String host = settings.text("metadata_host", "ARM_METADATA_HOSTNAME", "ARM_METADATA_HOST");
    if (host != null) {
      URI url =
          settings.url(
              "metadata_host", "https://" + host + "/metadata/endpoints?api-version=2022-09-01");
      return web.get()
          .send("read the cloud's addresses", "GET", url, Map.of(), null)
          .json(Cloud::read);
    }
    return switch (settings
        .textOr("public", "environment", "ARM_ENVIRONMENT")
        .toLowerCase(Locale.ROOT)) {
      case "public", "global" ->
          known("login.microsoftonline.com", "management.azure.com", "core.windows.net");
      case "usgovernment", "usgovernmentl4", "usgovernmentl5", "dod" ->
          known(
              "login.microsoftonline.us", "management.usgovcloudapi.net", "core.usgovcloudapi.net");
      case "china" ->
          known("login.chinacloudapi.cn", "management.chinacloudapi.cn", "core.chinacloudapi.cn");
      default ->
          throw settings.invalid(
              "\"environment\" must be public, usgovernment or china. For another cloud, set"
                  + " \"metadata_host\".");
    };
  }

  private static Cloud known(String login, String management, String storageSuffix) {
    return new Cloud("https://" + login, "https://" + management, storageSuffix);
  }

  private static Cloud read(JsonReader in) {
    Value document = ValueJson.readImplied(in.parser());
    String management = Documents.text(document, "resourceManager").replaceFirst("/$", "");
    return new Cloud(
        Documents.text(document, "authentication", "loginEndpoint"),
        management,
        Documents.text(document, "suffixes", "storage"));
  }
}
