package dev.loam.install.web;

import static java.util.Objects.requireNonNull;

import dev.loam.hcl.source.DiagnosticException;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** The proxies that {@code HTTPS_PROXY}, {@code HTTP_PROXY} and {@code NO_PROXY} ask for. */
final class Proxies extends ProxySelector {
  private final Map<String, String> environment;

  Proxies(Map<String, String> environment) {
    this.environment = environment;
  }

  /** The proxy's URL with its scheme, or null to go directly, as the loopback always does. */
  @Nullable String of(HttpUrl url) {
    String proxy = variable(url.isHttps() ? "HTTPS_PROXY" : "HTTP_PROXY");
    if (proxy.isEmpty()
        || Stream.of(("localhost,127.0.0.0/8,::1," + variable("NO_PROXY")).split(","))
            .anyMatch(rule -> exempts(rule.strip().toLowerCase(Locale.ROOT), url))) {
      return null;
    }
    return proxy.contains("://") ? proxy : "http://" + proxy;
  }

  static HttpUrl address(String proxy) {
    HttpUrl url = HttpUrl.parse(proxy.replaceFirst("^socks5h?:", "http:"));
    if (url == null || url.isHttps()) {
      throw new DiagnosticException(
          "Invalid proxy", "HTTPS_PROXY and HTTP_PROXY must be http:// or socks5:// URLs.");
    }
    return url;
  }

  @Override
  public List<Proxy> select(URI uri) {
    String proxy = of(requireNonNull(HttpUrl.get(uri)));
    if (proxy == null) {
      return List.of(Proxy.NO_PROXY);
    }
    HttpUrl address = address(proxy);
    return List.of(
        new Proxy(
            proxy.startsWith("socks") ? Proxy.Type.SOCKS : Proxy.Type.HTTP,
            InetSocketAddress.createUnresolved(address.host(), address.port())));
  }

  @Override
  public void connectFailed(URI uri, SocketAddress proxy, IOException failure) {}

  private static boolean exempts(String rule, HttpUrl url) {
    if (rule.matches(".+/\\d{1,3}")) {
      return inNetwork(url.host(), rule.split("/", 2));
    }
    String name =
        rule.equals(url.host())
            ? rule
            : rule.replaceFirst(":" + url.port() + "$", "").replaceFirst("^\\*\\.", ".");
    return name.equals("*")
        || name.equals(url.host())
        || (!name.isEmpty() && url.host().endsWith(name.startsWith(".") ? name : "." + name));
  }

  private static boolean inNetwork(String host, String[] network) {
    try {
      byte[] address = InetAddress.ofLiteral(host).getAddress();
      byte[] base = InetAddress.ofLiteral(network[0]).getAddress();
      return address.length == base.length
          && new BigInteger(1, address).xor(new BigInteger(1, base)).bitLength()
              <= address.length * 8 - Integer.parseInt(network[1]);
    } catch (IllegalArgumentException notAnAddress) {
      return false;
    }
  }

  private String variable(String name) {
    String upper = environment.getOrDefault(name, "");
    return upper.isEmpty() ? environment.getOrDefault(name.toLowerCase(Locale.ROOT), "") : upper;
  }
}
