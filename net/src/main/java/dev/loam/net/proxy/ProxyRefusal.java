package dev.loam.net.proxy;

import java.io.IOException;

/** A proxy would not let a connection through. The message follows the proxy's name. */
public final class ProxyRefusal extends IOException {
  private static final long serialVersionUID = 1;

  public ProxyRefusal(String reason) {
    super(reason);
  }

  public static ProxyRefusal ofLogin(ProxyServer proxy) {
    return new ProxyRefusal(
        proxy.hasLogin() ? "did not accept the login" : "wants a user and a password in its URL");
  }
}
