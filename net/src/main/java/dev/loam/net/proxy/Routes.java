package dev.loam.net.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.util.List;
import java.util.function.Supplier;
import javax.net.SocketFactory;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import okhttp3.Credentials;
import okhttp3.OkHttpClient;
import okhttp3.Request;

/** Leads a client's connections through a proxy. */
public final class Routes {
  private static final String LOGIN = "Proxy-Authorization";

  private Routes() {}

  /** {@code tls} is asked for only if the proxy itself uses TLS. */
  public static void through(
      ProxyServer proxy, OkHttpClient.Builder client, Supplier<SSLSocketFactory> tls) {
    if (proxy.protocol() == ProxyServer.Protocol.SOCKS5) {
      // The name reaches the socket unresolved, on an address that is never used.
      client
          .dns(host -> List.of(InetAddress.getByAddress(host, new byte[4])))
          .socketFactory(new Sockets(() -> new SocksSocket(proxy)));
      return;
    }
    if (proxy.protocol() == ProxyServer.Protocol.HTTPS) {
      client.socketFactory(new Sockets(() -> secure(tls.get())));
    }
    client
        .proxy(
            new Proxy(
                Proxy.Type.HTTP, InetSocketAddress.createUnresolved(proxy.host(), proxy.port())))
        .addInterceptor(chain ->
            chain.proceed(
                chain.request().isHttps() ? chain.request() : logIn(proxy, chain.request())))
        .proxyAuthenticator((_, response) -> {
          // OkHttp asks with a challenge of its own before it opens a tunnel.
          if ("OkHttp-Preemptive".equals(response.header("Proxy-Authenticate"))) {
            return logIn(proxy, response.request());
          }
          response.close();
          throw ProxyRefusal.ofLogin(proxy);
        });
  }

  private static Request logIn(ProxyServer proxy, Request request) {
    return proxy.hasLogin()
        ? request
            .newBuilder()
            .header(LOGIN, Credentials.basic(proxy.user(), proxy.password(), UTF_8))
            .build()
        : request;
  }

  private static Socket secure(SSLSocketFactory tls) throws IOException {
    SSLSocket socket = (SSLSocket) tls.createSocket();
    SSLParameters parameters = socket.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    socket.setSSLParameters(parameters);
    return socket;
  }

  private interface Maker {
    Socket unconnected() throws IOException;
  }

  /** OkHttp asks only for unconnected sockets. */
  private static final class Sockets extends SocketFactory {
    private final Maker maker;

    Sockets(Maker maker) {
      this.maker = maker;
    }

    @Override
    public Socket createSocket() throws IOException {
      return maker.unconnected();
    }

    @Override
    public Socket createSocket(String host, int port) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress local, int localPort) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) {
      throw new UnsupportedOperationException();
    }
  }
}
