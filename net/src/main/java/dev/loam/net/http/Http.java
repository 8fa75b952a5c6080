package dev.loam.net.http;

import dev.loam.net.Surroundings;
import dev.loam.net.proxy.Proxies;
import dev.loam.net.proxy.ProxyServer;
import dev.loam.net.proxy.Routes;
import dev.loam.net.tls.Tls;
import java.net.Proxy;
import java.net.ProxySelector;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import okhttp3.ConnectionSpec;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import org.jspecify.annotations.Nullable;

/** The one HTTP client. Any thread may use it, and each {@code with} method makes another. */
public final class Http {
  private static final Duration LONGEST_CONNECT = Duration.ofSeconds(30);
  private static final Duration LONGEST_PATIENCE = Duration.ofMillis(Integer.MAX_VALUE);

  private final Surroundings surroundings;
  private final Proxies proxies;
  private final Tls tls;
  private final Duration patience;
  private final Retries retries;

  /** For plain and for secure requests, by the proxy that they go through. */
  private final Map<@Nullable ProxyServer, OkHttpClient> plain = new HashMap<>();

  private final Map<@Nullable ProxyServer, OkHttpClient> secure = new HashMap<>();

  /** With the proxies and the authorities that the environment asks for. */
  public Http(Surroundings surroundings) {
    this(
        surroundings,
        Proxies.of(surroundings),
        Tls.of(surroundings),
        Duration.ofMinutes(5),
        Retries.USUAL);
  }

  private Http(
      Surroundings surroundings, Proxies proxies, Tls tls, Duration patience, Retries retries) {
    this.surroundings = surroundings;
    this.proxies = proxies;
    this.tls = tls;
    this.patience = patience.compareTo(LONGEST_PATIENCE) > 0 ? Duration.ZERO : patience;
    this.retries = retries;
  }

  public Http with(Proxies others) {
    return new Http(surroundings, others, tls, patience, retries);
  }

  public Http with(Tls other) {
    return new Http(surroundings, proxies, other, patience, retries);
  }

  public Http with(Retries others) {
    return new Http(surroundings, proxies, tls, patience, others);
  }

  /** How long a server may be silent. Zero is no limit. */
  public Http withPatience(Duration other) {
    return new Http(surroundings, proxies, tls, other, retries);
  }

  /**
   * Does the slow parts of the first requests: it loads every security provider, and starts the
   * poller on which virtual threads wait for sockets.
   */
  public static void prepare() {
    var _ = new OkHttpClient.Builder();
    try {
      Class.forName("sun.nio.ch.Poller");
    } catch (ClassNotFoundException e) {
      // Another JDK starts whatever it has when that is needed.
    }
  }

  public Exchange request(String method, HttpUrl url) {
    return new Exchange(this, method, url, retries);
  }

  Surroundings surroundings() {
    return surroundings;
  }

  Proxies proxies() {
    return proxies;
  }

  synchronized OkHttpClient client(boolean secured, @Nullable ProxyServer proxy) {
    return (secured ? secure : plain).computeIfAbsent(proxy, _ -> build(secured, proxy));
  }

  private OkHttpClient build(boolean secured, @Nullable ProxyServer proxy) {
    OkHttpClient.Builder client =
        new OkHttpClient.Builder()
            .protocols(List.of(Protocol.HTTP_1_1))
            // A redirect may need another proxy, so each is a request of its own.
            .followRedirects(false)
            .proxy(Proxy.NO_PROXY)
            .proxySelector(ProxySelector.of(null))
            .connectionSpecs(
                List.of(secured ? ConnectionSpec.MODERN_TLS : ConnectionSpec.CLEARTEXT))
            .connectTimeout(
                patience.isZero() || patience.compareTo(LONGEST_CONNECT) > 0
                    ? LONGEST_CONNECT
                    : patience)
            .readTimeout(patience)
            .writeTimeout(patience);
    if (secured) {
      tls.secure(client);
    }
    if (proxy != null) {
      surroundings.secrets().add(proxy.password());
      Routes.through(proxy, client, tls::sockets);
    }
    return client.build();
  }
}
