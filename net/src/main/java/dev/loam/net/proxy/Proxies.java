package dev.loam.net.proxy;

import dev.loam.net.NetworkException;
import dev.loam.net.Surroundings;
import java.util.Locale;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** The proxies for plain and for secure requests, and the hosts that are reached without one. */
public record Proxies(Choice plain, Choice secure, String exemptions) {
  /** The text is empty if there is no proxy. {@code source} is the variable or the setting. */
  public record Choice(String source, String text) {
    @Override
    public String toString() {
      return source;
    }
  }

  public static final Proxies NONE = new Proxies(new Choice("", ""), new Choice("", ""), "");

  public static Proxies of(Surroundings surroundings) {
    return new Proxies(
        variable(surroundings, "HTTP_PROXY"),
        variable(surroundings, "HTTPS_PROXY"),
        variable(surroundings, "NO_PROXY").text());
  }

  private static Choice variable(Surroundings surroundings, String upper) {
    String name = surroundings.variable(upper) == null ? upper.toLowerCase(Locale.ROOT) : upper;
    return new Choice(name, surroundings.environment().getOrDefault(name, ""));
  }

  /** Null to go directly, as a request to the loopback always does. */
  public @Nullable ProxyServer of(HttpUrl target) throws NetworkException {
    Choice choice = target.isHttps() ? secure : plain;
    if (choice.text.isBlank() || Exemptions.cover(exemptions, target)) {
      return null;
    }
    if (ProxyServer.parse(choice.source, choice.text) instanceof ProxyServer proxy) {
      return proxy;
    }
    throw new NetworkException(
        NetworkException.Kind.UNUSABLE,
        choice.source + " must be an http://, https:// or socks5:// URL with a host",
        null);
  }
}
