package dev.loam.net.proxy;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** A proxy. {@code source} is the variable or the setting that named it. */
public record ProxyServer(
    String source, Protocol protocol, String host, int port, String user, String password) {
  /** How to speak to it. */
  public enum Protocol {
    HTTP,
    HTTPS,
    SOCKS5
  }

  private static final Pattern PARTS =
      Pattern.compile("(?:([a-z0-9]+)://)?(?:(.*)@)?([^/]*)(?:/.*)?", Pattern.CASE_INSENSITIVE);

  /** Null if the text is no proxy's address. Without a scheme it is an HTTP proxy's. */
  static @Nullable ProxyServer parse(String source, String text) {
    Matcher parts = PARTS.matcher(text.strip());
    if (!parts.matches()) {
      return null;
    }
    Protocol protocol =
        switch (parts.group(1) == null ? "http" : parts.group(1).toLowerCase(Locale.ROOT)) {
          case "http" -> Protocol.HTTP;
          case "https" -> Protocol.HTTPS;
          case "socks5", "socks5h" -> Protocol.SOCKS5;
          default -> null;
        };
    HttpUrl address =
        HttpUrl.parse((protocol == Protocol.HTTPS ? "https://" : "http://") + parts.group(3));
    if (protocol == null || address == null) {
      return null;
    }
    String[] login = (parts.group(2) == null ? "" : parts.group(2)).split(":", 2);
    HttpUrl decoded =
        address
            .newBuilder()
            .encodedUsername(login[0])
            .encodedPassword(login.length == 2 ? login[1] : "")
            .build();
    return new ProxyServer(
        source,
        protocol,
        address.host(),
        protocol == Protocol.SOCKS5 && !parts.group(3).matches(".*:\\d+") ? 1080 : address.port(),
        decoded.username(),
        decoded.password());
  }

  public boolean hasLogin() {
    return !user.isEmpty() || !password.isEmpty();
  }

  @Override
  public String toString() {
    return "the proxy " + host + ":" + port + " (" + source + ")";
  }
}
