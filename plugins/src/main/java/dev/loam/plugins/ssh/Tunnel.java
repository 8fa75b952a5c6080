package dev.loam.plugins.ssh;

import com.jcraft.jsch.Channel;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Proxy;
import com.jcraft.jsch.Session;
import com.jcraft.jsch.SocketFactory;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import org.jspecify.annotations.Nullable;

/** Carries a session through a bastion's session, without opening a local port. */
final class Tunnel implements Proxy {
  private final Session bastion;
  private @Nullable Channel channel;
  private InputStream in = InputStream.nullInputStream();
  private OutputStream out = OutputStream.nullOutputStream();

  Tunnel(Session bastion) {
    this.bastion = bastion;
  }

  @Override
  public void connect(SocketFactory unused, String host, int port, int timeout)
      throws JSchException, IOException {
    Channel forwarder = bastion.getStreamForwarder(host, port);
    channel = forwarder;
    in = forwarder.getInputStream();
    out = forwarder.getOutputStream();
    forwarder.connect(timeout);
  }

  @Override
  public InputStream getInputStream() {
    return in;
  }

  @Override
  public OutputStream getOutputStream() {
    return out;
  }

  @Override
  public @Nullable Socket getSocket() {
    return null;
  }

  @Override
  public void close() {
    if (channel != null) {
      channel.disconnect();
    }
  }
}
