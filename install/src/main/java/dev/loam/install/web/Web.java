package dev.loam.install.web;

import dev.loam.install.site.Site;
import dev.loam.model.Product;
import dev.loam.net.Netrc;
import dev.loam.net.http.Exchange;
import dev.loam.net.http.Http;
import dev.loam.net.http.HttpReply;
import dev.loam.net.http.Retries;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** The requests of an installation, with its limits. Any thread may make them. */
public final class Web {
  private static final int MAX_DOCUMENT = 32 << 20;
  private static final long MAX_DOWNLOAD = 4L << 30;
  private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(3);

  private final Site site;
  private final Http http;

  public Web(Site site) {
    this.site = site;
    http =
        new Http(site.surroundings())
            .withPatience(
                Duration.ofSeconds(Math.max(1, site.number("TF_REGISTRY_CLIENT_TIMEOUT", 30))))
            .with(retries("TF_REGISTRY_DISCOVERY_RETRY"));
  }

  private Retries retries(String variable) {
    return new Retries(site.number(variable, 3), Duration.ofMillis(250), Duration.ofMinutes(1));
  }

  /** A request for a document. */
  public Exchange request(String method, HttpUrl url) {
    return http.request(method, url)
        .header("X-Terraform-Version", Product.COMPATIBLE_VERSION)
        .atMost(MAX_DOCUMENT);
  }

  /** The token is not passed on if the answer redirects to another host. */
  public HttpReply get(HttpUrl url, @Nullable String token) throws IOException {
    Exchange request = request("GET", url);
    return (token == null ? request : request.header("Authorization", "Bearer " + token)).send();
  }

  HttpReply post(HttpUrl url, Map<String, String> fields) throws IOException {
    return request("POST", url).form(fields).retrying(Retries.NONE).send();
  }

  /** With the login that {@code .netrc} has. {@code name} is what progress lines call it. */
  public void download(HttpUrl url, Path file, String name) throws IOException {
    download(request("GET", Netrc.login(site.surroundings(), url)), file, name).requireSuccess();
  }

  /** The file is written only if the reply is a success. */
  public HttpReply download(Exchange request, Path file, String name) throws IOException {
    return request
        .header("Accept-Encoding", "identity")
        .retrying(retries("TF_PROVIDER_DOWNLOAD_RETRY"))
        .atMost(MAX_DOWNLOAD)
        .savingTo(file, new Lines(name))
        .send();
  }

  /** Says now and then how far a slow download is. */
  private final class Lines implements Exchange.Progress {
    private final String name;
    private Instant next = Instant.now().plus(PROGRESS_INTERVAL);

    Lines(String name) {
      this.name = name;
    }

    @Override
    public void reached(long bytes, long total) {
      if (Instant.now().isAfter(next)) {
        next = Instant.now().plus(PROGRESS_INTERVAL);
        site.progress()
            .accept(
                "- Downloading "
                    + name
                    + ": "
                    + (bytes >> 20)
                    + (total > 0 ? " of " + (total >> 20) : "")
                    + " MiB");
      }
    }
  }
}
