package dev.loam.plugins.ssh;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A machine, and how to reach it. Empty text means that a setting is absent.
 *
 * @param agentSocket the path of the SSH agent's socket
 * @param timeout how long to keep trying to connect
 */
public record SshTarget(
    Login login,
    @Nullable Login bastion,
    @Nullable Proxy proxy,
    String agentSocket,
    String agentIdentity,
    Duration timeout,
    boolean windows) {
  /** One SSH server. {@code hostKey} is its public key, or that of the authority that signed it. */
  public record Login(
      String host,
      int port,
      String user,
      String password,
      String privateKey,
      String certificate,
      String hostKey) {
    @Override
    public String toString() {
      return user + "@" + host + ":" + port;
    }
  }

  public record Proxy(boolean socks, String host, int port, String user, String password) {
    @Override
    public String toString() {
      return host + ":" + port;
    }
  }
}
