package dev.loam.install.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loam.install.site.Site;
import dev.loam.model.run.Authorities;
import dev.loam.model.run.Proxies;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Locale;
import javax.net.ssl.SSLContext;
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
      X509TrustManager trust = Authorities.trusted(site.workingDirectory(), site.environment());
      SSLContext tls = SSLContext.getInstance("TLS");
      tls.init(null, new X509TrustManager[] {trust}, null);
      return new OkHttpClient.Builder()
          .sslSocketFactory(tls.getSocketFactory(), trust)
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
}
