package dev.loam.plugins.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.jcraft.jsch.AgentIdentityRepository;
import com.jcraft.jsch.AgentProxyException;
import com.jcraft.jsch.Identity;
import com.jcraft.jsch.IdentityRepository;
import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.SSHAgentConnector;
import com.jcraft.jsch.Session;
import dev.loam.hcl.source.DiagnosticException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys for one login, checked once, and the sessions that use them. */
final class Credentials {
  private final JSch client = new JSch();
  private final SshTarget.Login login;
  private final @Nullable IdentityRepository agent;

  Credentials(SshTarget.Login login, SshTarget target) throws JSchException, AgentProxyException {
    this.login = login;
    if (!login.privateKey().isEmpty()) {
      addKey();
    }
    if (!login.hostKey().isEmpty()) {
      trustHostKey();
    }
    agent =
        target.agentSocket().isEmpty()
            ? null
            : new AgentIdentityRepository(new SSHAgentConnector(Path.of(target.agentSocket())));
    if (agent != null) {
      // Servers allow few tries, so the wanted identity goes first.
      List<Identity> identities = new ArrayList<>(agent.getIdentities());
      identities.sort(Comparator.comparing(identity -> !matches(identity, target.agentIdentity())));
      for (Identity identity : identities) {
        client.addIdentity(identity, null);
      }
    }
  }

  /** A session that is not connected yet. */
  Session session() throws JSchException {
    Session session = client.getSession(login.user(), login.host(), login.port());
    session.setDaemonThread(true);
    session.setConfig("StrictHostKeyChecking", login.hostKey().isEmpty() ? "no" : "yes");
    session.setConfig(
        "PreferredAuthentications",
        login.password().isEmpty() ? "publickey" : "publickey,password,keyboard-interactive");
    if (!login.password().isEmpty()) {
      session.setPassword(login.password().getBytes(UTF_8));
    }
    // A machine that is being set up may get new host keys between tries.
    if (login.hostKey().isEmpty()) {
      client.setKnownHosts(InputStream.nullInputStream());
    }
    return session;
  }

  /**
   * After logging in: lets commands use the agent's keys, and none of the configuration's. Says
   * whether there is an agent.
   */
  boolean forwardAgent(Session session) {
    if (agent != null) {
      session.setIdentityRepository(agent);
    }
    return agent != null;
  }

  private void addKey() {
    String problem =
        "It must be the text of an OpenSSH or PEM private key, such as file(\"id_ed25519\") gives,"
            + " and any certificate must be for that key.";
    try {
      client.addIdentity(
          "private_key",
          (login.privateKey().strip() + "\n").getBytes(UTF_8),
          login.certificate().isEmpty() ? null : login.certificate().strip().getBytes(UTF_8),
          null);
      if (client.getIdentityRepository().getIdentities().stream()
          .noneMatch(Identity::isEncrypted)) {
        return;
      }
      problem = "It has a passphrase. Add it to an SSH agent instead.";
    } catch (JSchException | RuntimeException e) {
      // The library's message may quote the key.
    }
    throw new DiagnosticException("Cannot use the private key for " + login, problem);
  }

  private void trustHostKey() {
    String name = login.port() == 22 ? login.host() : "[" + login.host() + "]:" + login.port();
    String entries = name + " " + login.hostKey() + "\n@cert-authority * " + login.hostKey() + "\n";
    try {
      client.setKnownHosts(new ByteArrayInputStream(entries.getBytes(UTF_8)));
      if (client.getHostKeyRepository().getHostKey().length > 0) {
        return;
      }
    } catch (JSchException e) {
      // It is reported below.
    }
    throw new DiagnosticException(
        "Cannot use the host key for " + login,
        "It must be a public key as OpenSSH writes it, such as \"ssh-ed25519 AAAA...\".");
  }

  /** {@code wanted} is a key's comment, or the path of the key's file. */
  private static boolean matches(Identity identity, String wanted) {
    if (wanted.isEmpty()) {
      return false;
    }
    try {
      return wanted.equals(identity.getName())
          || Files.readString(Path.of(wanted.endsWith(".pub") ? wanted : wanted + ".pub"))
              .contains(Base64.getEncoder().encodeToString(identity.getPublicKeyBlob()));
    } catch (IOException e) {
      return false;
    }
  }
}
