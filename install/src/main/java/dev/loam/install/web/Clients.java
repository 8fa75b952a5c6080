package dev.loam.install.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loam.install.site.Folders;
import dev.loam.install.site.Site;
import dev.loam.model.run.Authorities;
import dev.loam.model.run.Proxies;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Builds the HTTP client that the environment asks for. */
final class Clients {

  private Clients() {}

  static OkHttpClient create(Site site) throws IOException {
    Proxies proxies = new Proxies(site.environment());
    Duration patience =
        Duration.ofSeconds(Math.max(1, site.number("TF_REGISTRY_CLIENT_TIMEOUT", 30)));
    try {
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(authorities(site));
      SSLContext tls = SSLContext.getInstance("TLS");
      tls.init(null, trust.getTrustManagers(), null);
      return new OkHttpClient.Builder()
          .sslSocketFactory(tls.getSocketFactory(), (X509TrustManager) trust.getTrustManagers()[0])
          .connectTimeout(patience)
          .readTimeout(patience)
          .proxySelector(proxies)
          .proxyAuthenticator((_, response) -> authorise(response.request(), proxies))
          .addNetworkInterceptor(chain -> {
            Response response = chain.proceed(chain.request());
            if (response.isRedirect()
                && chain.request().isHttps()
                && requireNonNullElse(response.header("Location"), "")
                    .toLowerCase(Locale.ROOT)
                    .startsWith("http:")) {
              response.close();
              throw new Web.Refusal("it redirects from HTTPS to plain HTTP");
            }
            return response;
          })
          .build();
    } catch (GeneralSecurityException e) {
      throw new IOException("TLS cannot be set up: " + e.getMessage(), e);
    }
  }

  private static @Nullable Request authorise(Request request, Proxies proxies) {
    HttpUrl proxy =
        proxies.of(request.url().uri()) instanceof String url ? HttpUrl.parse(url) : null;
    return proxy == null
            || proxy.username().isEmpty()
            || request.header("Proxy-Authorization") != null
        ? null
        : request
            .newBuilder()
            .header(
                "Proxy-Authorization", Credentials.basic(proxy.username(), proxy.password(), UTF_8))
            .build();
  }

  /**
   * The system's authorities, as the peers use, together with those named. Null means Java's own.
   */
  private static @Nullable KeyStore authorities(Site site)
      throws IOException, GeneralSecurityException {
    List<Certificate> certificates = new ArrayList<>();
    if (site.variable("SSL_CERT_FILE") instanceof String file) {
      try {
        certificates.addAll(read(site.resolve(file)));
      } catch (CertificateException e) {
        throw new IOException(
            "SSL_CERT_FILE names " + file + ", which is not a file of PEM certificates", e);
      }
    }
    List<Path> others = new ArrayList<>();
    if (site.variable("SSL_CERT_DIR") instanceof String folders) {
      for (String folder : folders.split(":", -1)) {
        others.addAll(Folders.list(site.resolve(folder)));
      }
    }
    if (others.isEmpty() || certificates.isEmpty()) {
      Authorities.systemBundle().ifPresent(others::add);
    }
    for (Path file : others.stream().filter(Files::isRegularFile).toList()) {
      try {
        certificates.addAll(read(file));
      } catch (IOException | CertificateException e) {
        site.log().debug(() -> "passing over " + file + ", which holds no readable certificates");
      }
    }
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    for (Certificate certificate : certificates) {
      store.setCertificateEntry(Integer.toString(store.size()), certificate);
    }
    return certificates.isEmpty() ? null : store;
  }

  private static Collection<? extends Certificate> read(Path file)
      throws IOException, CertificateException {
    return CertificateFactory.getInstance("X.509")
        .generateCertificates(new ByteArrayInputStream(Files.readAllBytes(file)));
  }
}
