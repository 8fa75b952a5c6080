package dev.loam.storage.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.net.ServiceSettings;
import dev.loam.net.Urls;
import dev.loam.net.http.Http;
import dev.loam.net.http.HttpReply;
import dev.loam.net.proxy.Proxies;
import dev.loam.net.tls.Tls;
import dev.loam.net.tls.TlsSettings;
import java.io.IOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** A cluster's API server. The backend's settings win over what a kubeconfig says. */
final class ApiServer {
  private static final String AUTHORITY = "cluster_ca_certificate";
  private static final String AUTHORITY_VARIABLE = "KUBE_CLUSTER_CA_CERT_DATA";

  private final HttpUrl url;
  private final Login login;

  ApiServer(ServiceSettings settings) {
    KubeConfig config = KubeConfig.of(settings);
    KubeConfig.Entry cluster = config.cluster();
    String server = settings.textOr(cluster.text("server"), "host", "KUBE_HOST");
    if (server.isEmpty()) {
      throw settings.invalid(
          "It needs \"host\", \"in_cluster_config\", or a kubeconfig in \"config_path\" or"
              + " \"config_paths\" whose context names a cluster.");
    }
    url = settings.url("host", server.contains("://") ? server : "https://" + server);

    String given = settings.text(AUTHORITY, AUTHORITY_VARIABLE);
    byte[] authorities =
        given != null ? given.getBytes(UTF_8) : cluster.content(settings, "certificate-authority");
    String source =
        given != null
            ? settings.source(AUTHORITY, AUTHORITY_VARIABLE)
            : cluster.source("certificate-authority");
    boolean insecure =
        settings.flagOr(
            cluster.fields().isTrue("insecure-skip-tls-verify"), "insecure", "KUBE_INSECURE");
    if (insecure && authorities != null) {
      throw settings.invalid("\"insecure\" does not go with " + source + ".");
    }
    String name = cluster.text("tls-server-name");
    Tls tls =
        TlsSettings.of(settings, insecure, source, authorities)
            .expecting(name.isEmpty() ? null : name);

    Http http = new Http(settings.surroundings());
    String proxy = settings.textOr(cluster.text("proxy-url"), "proxy_url", "KUBE_PROXY_URL");
    if (!proxy.isEmpty()) {
      Proxies.Choice choice =
          new Proxies.Choice(settings.source("proxy_url", "KUBE_PROXY_URL"), proxy);
      http = http.with(new Proxies(choice, choice, ""));
    }

    Map<String, Object> facts =
        new HashMap<>(
            Map.of(
                "server",
                server,
                "insecure-skip-tls-verify",
                insecure,
                "tls-server-name",
                name,
                "proxy-url",
                proxy));
    if (authorities != null) {
      facts.put("certificate-authority-data", Base64.getEncoder().encodeToString(authorities));
    }
    cluster.fields().get("extensions").items().stream()
        .filter(extension -> extension.text("name").equals("client.authentication.k8s.io/exec"))
        .forEach(extension -> facts.put("config", extension.get("extension")));
    facts.values().removeIf(fact -> fact.equals("") || fact.equals(false));
    login = new Login(settings, config.user(), http, tls, facts);
  }

  HttpUrl url(String path) {
    return url.newBuilder().addPathSegments(path).build();
  }

  HttpReply send(String method, HttpUrl target, String accepted, byte @Nullable [] body)
      throws IOException {
    HttpReply reply = sendOnce(method, target, accepted, body);
    return reply.status() == 401 && login.forget()
        ? sendOnce(method, target, accepted, body)
        : reply;
  }

  private HttpReply sendOnce(String method, HttpUrl target, String accepted, byte @Nullable [] body)
      throws IOException {
    Login.Proof proof = login.proof();
    Map<String, String> headers =
        new HashMap<>(Map.of("Accept", accepted, "Content-Type", "application/json"));
    // As with kubectl, no credential goes over plain HTTP.
    headers.putAll(url.isHttps() ? proof.headers() : Map.of());
    return proof.http().request(method, target).headers(headers).body(body).send();
  }

  @Override
  public String toString() {
    return Urls.display(url);
  }
}
