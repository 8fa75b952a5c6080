package dev.loam.model.run;

import dev.loam.hcl.source.DiagnosticException;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The proxies that {@code HTTPS_PROXY}, {@code HTTP_PROXY} and {@code NO_PROXY} ask for. */
public final class Proxies extends ProxySelector {
  private final Map<String, String> environment;

  public Proxies(Map<String, String> environment) {
    this.environment = environment;
  }

  /** The proxy's URL with its scheme, or null to go directly, as the loopback always does. */
  public @Nullable String of(URI target) {
    boolean secure = "https".equals(target.getScheme());
    String proxy = variable(secure ? "HTTPS_PROXY" : "HTTP_PROXY");
    if (proxy.isEmpty()) {
      return null;
    }
    URL url = url(target.toString());
    String host = url.getHost().toLowerCase(Locale.ROOT).replaceAll("[\\[\\]]", "");
    int port = url.getPort() < 0 ? url.getDefaultPort() : url.getPort();
    if (Stream.of(("localhost,127.0.0.0/8,::1," + variable("NO_PROXY")).split(","))
        .anyMatch(rule -> exempts(rule.strip().toLowerCase(Locale.ROOT), host, port))) {
      return null;
    }
    return proxy.contains("://") ? proxy : "http://" + proxy;
  }

  @Override
  public List<Proxy> select(URI target) {
    String proxy = of(target);
    if (proxy == null) {
      return List.of(Proxy.NO_PROXY);
    }
    // The user name and the password may hold anything.
    URL address = url(proxy.replaceFirst("^socks5h?:", "http:").replaceFirst("://.*@", "://"));
    if (!address.getProtocol().equals("http")
        || address.getHost().isEmpty()
        || address.getPort() > 65_535) {
      throw invalid();
    }
    return List.of(
        new Proxy(
            proxy.startsWith("socks") ? Proxy.Type.SOCKS : Proxy.Type.HTTP,
            InetSocketAddress.createUnresolved(
                address.getHost(), address.getPort() < 0 ? 80 : address.getPort())));
  }

  /** Unlike a URI, a URL has a host even if there is an underscore in it. */
  private static URL url(String text) {
    try {
      return new URI(text.strip()).toURL();
    } catch (URISyntaxException | IOException | IllegalArgumentException e) {
      throw invalid();
    }
  }

  private static DiagnosticException invalid() {
    return new DiagnosticException(
        "Invalid proxy", "HTTPS_PROXY and HTTP_PROXY must be http:// or socks5:// URLs.");
  }

  @Override
  public void connectFailed(URI target, SocketAddress proxy, IOException failure) {}

  private static boolean exempts(String rule, String host, int port) {
    if (rule.matches(".+/\\d{1,3}")) {
      return inNetwork(host, rule.split("/", 2));
    }
    String name =
        rule.equals(host)
            ? rule
            : rule.replaceFirst(":" + port + "$", "").replaceFirst("^\\*\\.", ".");
    return name.equals("*")
        || name.equals(host)
        || (!name.isEmpty() && host.endsWith(name.startsWith(".") ? name : "." + name));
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
