package dev.loam.install.module;

import dev.loam.cloud.google.GoogleLogin;
import dev.loam.install.site.Site;
import dev.loam.install.web.Web;
import dev.loam.net.Document;
import dev.loam.net.ServiceSettings;
import dev.loam.net.Surroundings;
import dev.loam.net.Urls;
import dev.loam.net.http.Exchange;
import dev.loam.values.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * A {@code gcs::} source.
 *
 * @param login null for an emulator, which is sent no credentials
 */
record GcsModules(
    Web web,
    HttpUrl server,
    @Nullable GoogleLogin login,
    String bucket,
    String key,
    String generation)
    implements ModuleBucket {
  /** These choose the backend's identity, and in Terraform not that of a module's download. */
  private static final String BACKENDS_OWN =
      "GOOGLE_(BACKEND_.*|CREDENTIALS|IMPERSONATE_SERVICE_ACCOUNT)";

  static GcsModules open(Site site, Web web, ModuleSource.Remote source) throws IOException {
    HttpUrl url = Urls.parse(source.url());
    String[] parts = String.join("/", url.pathSegments()).split("/", 4);
    if (!url.host().endsWith(".googleapis.com") || parts.length < 4 || parts[3].isEmpty()) {
      throw new IOException(
          "a GCS source must have the form gcs::https://www.googleapis.com/storage/v1/BUCKET/PATH");
    }
    String generation = Objects.requireNonNullElse(url.fragment(), "");
    Surroundings usual = site.surroundings();
    Map<String, String> environment = new HashMap<>(usual.environment());
    environment.keySet().removeIf(name -> name.matches(BACKENDS_OWN));
    ServiceSettings settings =
        new ServiceSettings(
            "the module's GCS source",
            Value.NULL,
            new Surroundings(
                usual.workingDirectory(),
                environment,
                usual.log(),
                usual.secrets(),
                usual.cancellation(),
                usual.user(),
                usual.onInterrupt()));
    if (site.variable("STORAGE_EMULATOR_HOST") instanceof String emulator) {
      HttpUrl server =
          settings.url(
              "STORAGE_EMULATOR_HOST", emulator.contains("://") ? emulator : "http://" + emulator);
      return new GcsModules(web, server, null, parts[2], parts[3], generation);
    }
    HttpUrl server =
        settings.url(
            "GOOGLE_CLOUD_UNIVERSE_DOMAIN", "https://storage." + GoogleLogin.universe(settings));
    return new GcsModules(web, server, new GoogleLogin(settings), parts[2], parts[3], generation);
  }

  @Override
  public List<String> list(String prefix) throws IOException {
    List<String> names = new ArrayList<>();
    Map<String, String> query = new HashMap<>(Map.of("alt", "json", "prefix", prefix));
    while (true) {
      Document page =
          request("/storage/v1/b/" + Urls.escape(bucket) + "/o", query).send().document();
      page.get("items").items().forEach(object -> names.add(object.text("name")));
      String next = page.text("nextPageToken");
      if (next.isEmpty()) {
        return names;
      } else if (next.equals(query.put("pageToken", next))) {
        throw new IOException("the bucket gives part of a list, and no way to the rest");
      }
    }
  }

  @Override
  public void download(String name, Path file) throws IOException {
    Map<String, String> query =
        name.equals(key) && !generation.isEmpty() ? Map.of("generation", generation) : Map.of();
    web.download(request("/" + Urls.escape(bucket) + "/" + Urls.escape(name), query), file, name)
        .requireSuccess();
  }

  private Exchange request(String path, Map<String, String> query) throws IOException {
    HttpUrl url =
        server
            .newBuilder()
            .encodedPath(path)
            .encodedQuery(query.isEmpty() ? null : Urls.form(query))
            .build();
    return web.request("GET", url).headers(login == null ? Map.of() : login.headers());
  }
}
