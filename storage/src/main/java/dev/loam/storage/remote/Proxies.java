package dev.loam.storage.remote;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Chooses a proxy as {@code HTTP_PROXY}, {@code HTTPS_PROXY} and {@code NO_PROXY} say. */
public final class Proxies extends ProxySelector {
  private final @Nullable URI plain;
  private final @Nullable URI secure;
  private final List<String> exempt;

  public Proxies(Settings settings) {
    this(settings, null, null, null);
  }

  /** Each text that is given wins over its variable. */
  public Proxies(
      Settings settings, @Nullable String plain, @Nullable String secure, @Nullable String exempt) {
    this.plain = parse(settings, "HTTP_PROXY", plain);
    this.secure = parse(settings, "HTTPS_PROXY", secure);
    String list =
        exempt != null ? exempt : requireNonNullElse(settings.variable("NO_PROXY", "no_proxy"), "");
    this.exempt =
        Arrays.stream(list.toLowerCase(Locale.ROOT).split(",")).map(String::strip).toList();
  }

  private static @Nullable URI parse(Settings settings, String name, @Nullable String given) {
    String text = given != null ? given : settings.variable(name, name.toLowerCase(Locale.ROOT));
    return text == null ? null : settings.url(name, text.contains("://") ? text : "http://" + text);
  }

  /** Null for a direct connection, which loopback always gets. */
  public @Nullable InetSocketAddress to(URI target) {
    URI proxy = "https".equals(target.getScheme()) ? secure : plain;
    String host = String.valueOf(target.getHost()).toLowerCase(Locale.ROOT);
    if (proxy == null
        || host.matches("localhost|127\\.[\\d.]+|\\[::1]")
        || exempt.stream().anyMatch(entry -> covers(entry, host, target.getPort()))) {
      return null;
    }
    return InetSocketAddress.createUnresolved(
        proxy.getHost(), proxy.getPort() < 0 ? 80 : proxy.getPort());
  }

  private static boolean covers(String entry, String host, int port) {
    String name = entry.replaceFirst("^\\*\\.", ".").replaceFirst(":" + port + "$", "");
    return entry.equals("*")
        || host.equals(name)
        || (!name.isEmpty() && host.endsWith(name.startsWith(".") ? name : "." + name));
  }

  @Override
  public List<Proxy> select(URI target) {
    return List.of(
        to(target) instanceof InetSocketAddress proxy
            ? new Proxy(Proxy.Type.HTTP, proxy)
            : Proxy.NO_PROXY);
  }

  @Override
  public void connectFailed(URI target, SocketAddress proxy, IOException cause) {}
}
