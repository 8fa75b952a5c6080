package dev.loam.install.web;

import dev.loam.install.settings.Hosts;
import dev.loam.install.site.Once;
import dev.loam.install.site.Site;
import dev.loam.net.Urls;
import dev.loam.net.http.HttpReply;
import java.io.IOException;
import java.util.Map;
import okhttp3.HttpUrl;

/** Finds a host's services, and calls them with the host's token. */
public final class Registries {
  public static final String DISCOVERY = ".well-known/terraform.json";

  private final Site site;
  private final Web web;
  private final HostTokens tokens;
  private final Once<HttpReply> discovered = new Once<>();

  public Registries(Site site) {
    this.site = site;
    web = new Web(site);
    tokens = new HostTokens(site);
  }

  public Web web() {
    return web;
  }

  /** Fetches a path below one of the host's services, such as {@code providers.v1}. */
  public HttpReply get(String host, String service, String path) throws IOException {
    return web.get(below(url(host, service), path), tokens.of(host));
  }

  /** Fetches a path below a URL, with the token of that URL's host. */
  public HttpReply get(HttpUrl base, String path) throws IOException {
    return web.get(below(base, path), tokens.of(Hosts.normalise(base.host() + ":" + base.port())));
  }

  private static HttpUrl below(HttpUrl base, String path) {
    return base.newBuilder().addPathSegments(path).build();
  }

  private HttpUrl url(String host, String service) throws IOException {
    Map<String, String> configured = site.settings().services().get(host);
    if (configured != null
        && configured.get(service) instanceof String link
        && root(host).resolve(link) instanceof HttpUrl url) {
      return url;
    }
    HttpReply reply =
        discovered.get(host, () -> web.get(below(root(host), DISCOVERY), tokens.of(host)));
    if (reply.status() == 404 || reply.document().text(service).isEmpty()) {
      throw new IOException("the host " + host + " does not offer the service " + service);
    }
    return reply.resolve(reply.document().text(service));
  }

  private static HttpUrl root(String host) throws IOException {
    return Urls.parse("https://" + host + "/");
  }
}
