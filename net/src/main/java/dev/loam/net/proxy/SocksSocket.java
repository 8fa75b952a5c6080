package dev.loam.net.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketAddress;

/**
 * A connection through a SOCKS 5 proxy (RFC 1928 and 1929), which resolves the target's name. The
 * JDK's own takes its login from a setting of the whole process.
 */
final class SocksSocket extends Socket {
  private static final int VERSION = 5;
  private static final int NO_LOGIN = 0;
  private static final int PASSWORD = 2;
  private static final int CONNECT = 1;
  private static final int IPV4 = 1;
  private static final int NAME = 3;
  private static final int IPV6 = 4;
  private static final int NOT_ALLOWED = 2;

  private final ProxyServer proxy;

  SocksSocket(ProxyServer proxy) {
    super(Proxy.NO_PROXY);
    this.proxy = proxy;
  }

  @Override
  public void connect(SocketAddress endpoint, int timeout) throws IOException {
    super.connect(new InetSocketAddress(proxy.host(), proxy.port()), timeout);
    DataInputStream in = new DataInputStream(getInputStream());
    logIn(in);
    InetSocketAddress target = (InetSocketAddress) endpoint;
    String host = target.getHostString();
    ByteArrayOutputStream request = new ByteArrayOutputStream();
    request.writeBytes(new byte[] {VERSION, CONNECT, 0});
    if (host.contains(":") || host.matches("\\d+(\\.\\d+){3}")) {
      byte[] address = InetAddress.getByName(host).getAddress();
      request.write(address.length == 4 ? IPV4 : IPV6);
      request.writeBytes(address);
    } else {
      request.write(NAME);
      writeCounted(request, host);
    }
    request.write(target.getPort() >> 8);
    request.write(target.getPort());
    request.writeTo(getOutputStream());

    int code = in.readUnsignedShort() & 0xff;
    if (code == NOT_ALLOWED) {
      throw new ProxyRefusal("does not allow that connection");
    } else if (code != 0) {
      throw new ConnectException("SOCKS reply " + code);
    }
    int type = in.readUnsignedShort() & 0xff;
    in.readFully(new byte[2 + (type == IPV4 ? 4 : type == IPV6 ? 16 : in.readUnsignedByte())]);
  }

  private void logIn(DataInputStream in) throws IOException {
    getOutputStream()
        .write(
            proxy.hasLogin()
                ? new byte[] {VERSION, 2, NO_LOGIN, PASSWORD}
                : new byte[] {VERSION, 1, NO_LOGIN});
    if (in.readUnsignedByte() != VERSION) {
      throw new ProxyRefusal("does not speak SOCKS 5");
    }
    int method = in.readUnsignedByte();
    if (method == PASSWORD && proxy.hasLogin()) {
      ByteArrayOutputStream login = new ByteArrayOutputStream();
      login.write(1);
      writeCounted(login, proxy.user());
      writeCounted(login, proxy.password());
      login.writeTo(getOutputStream());
      if ((in.readUnsignedShort() & 0xff) != 0) {
        throw ProxyRefusal.ofLogin(proxy);
      }
    } else if (method != NO_LOGIN) {
      throw ProxyRefusal.ofLogin(proxy);
    }
  }

  private static void writeCounted(ByteArrayOutputStream out, String text) throws ProxyRefusal {
    byte[] bytes = text.getBytes(UTF_8);
    if (bytes.length > 255) {
      throw new ProxyRefusal("cannot take a name or a password of more than 255 bytes");
    }
    out.write(bytes.length);
    out.writeBytes(bytes);
  }
}
