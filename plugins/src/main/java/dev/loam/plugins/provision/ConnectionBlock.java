package dev.loam.plugins.provision;

import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.plugins.ssh.SshTarget;
import dev.loam.values.Durations;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code connection} block. */
public final class ConnectionBlock {
  public static final ObjectSchema SCHEMA = schema();

  private static final int SSH_PORT = 22;
  private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(5);

  private ConnectionBlock() {}

  private static ObjectSchema schema() {
    Map<String, AttributeSchema> attributes = new HashMap<>();
    attributes.put("host", AttributeSchema.required(Type.STRING));
    for (String name :
        List.of(
            "type",
            "user",
            "password",
            "timeout",
            "script_path",
            "target_platform",
            "private_key",
            "certificate",
            "host_key",
            "agent_identity",
            "proxy_scheme",
            "proxy_host",
            "proxy_user_name",
            "proxy_user_password",
            "bastion_host",
            "bastion_host_key",
            "bastion_user",
            "bastion_password",
            "bastion_private_key",
            "bastion_certificate",
            "cacert")) {
      attributes.put(name, AttributeSchema.optional(Type.STRING));
    }
    for (String name : List.of("port", "proxy_port", "bastion_port")) {
      attributes.put(name, AttributeSchema.optional(Type.NUMBER));
    }
    for (String name : List.of("agent", "insecure", "https", "use_ntlm")) {
      attributes.put(name, AttributeSchema.optional(Type.BOOL));
    }
    return ObjectSchema.of(attributes);
  }

  static SshTarget target(Value connection, Map<String, String> environment) {
    if (connection.isNull()) {
      throw invalid(
          "This provisioner needs a connection block, in itself or in its resource, with at least a"
              + " \"host\".");
    }
    ProvisionerArguments block = new ProvisionerArguments(connection);
    if (!block.text("type", "ssh").equals("ssh")) {
      throw invalid(
          "loam connects over SSH only, and \"type\" is "
              + Literals.quote(block.text("type"))
              + ". For Windows, use OpenSSH with target_platform = \"windows\".");
    }
    if (block.text("host").isBlank()) {
      throw invalid("\"host\" must not be empty or null.");
    }
    SshTarget.Login host =
        login(block, "", new SshTarget.Login("", SSH_PORT, "root", "", "", "", ""));
    String agentSocket = environment.getOrDefault("SSH_AUTH_SOCK", "");
    if (block.flag("agent", false) && agentSocket.isEmpty()) {
      throw invalid("\"agent\" is true, but SSH_AUTH_SOCK names no agent.");
    }
    return new SshTarget(
        host,
        block.text("bastion_host").isEmpty() ? null : login(block, "bastion_", host),
        proxy(block),
        block.flag("agent", true) ? agentSocket : "",
        block.text("agent_identity"),
        timeout(block.text("timeout")),
        choice(block, "target_platform", "unix", "windows").equals("windows"));
  }

  private static SshTarget.Login login(
      ProvisionerArguments block, String prefix, SshTarget.Login defaults) {
    String key = block.text(prefix + "private_key", defaults.privateKey());
    // A certificate is of use only with the key that it is for.
    String certificate =
        block.text(
            prefix + "certificate",
            key.equals(defaults.privateKey()) ? defaults.certificate() : "");
    return new SshTarget.Login(
        block.text(prefix + "host").strip().replaceAll("^\\[(.*)]$", "$1"),
        port(block, prefix + "port", defaults.port()),
        block.text(prefix + "user", defaults.user()),
        block.text(prefix + "password", defaults.password()),
        key,
        certificate,
        block.text(prefix + "host_key").strip());
  }

  private static SshTarget.@Nullable Proxy proxy(ProvisionerArguments block) {
    if (block.text("proxy_host").isEmpty()) {
      return null;
    }
    boolean socks = choice(block, "proxy_scheme", "http", "socks5").equals("socks5");
    return new SshTarget.Proxy(
        socks,
        block.text("proxy_host"),
        port(block, "proxy_port", socks ? 1080 : 80),
        block.text("proxy_user_name"),
        block.text("proxy_user_password"));
  }

  private static String choice(
      ProvisionerArguments block, String name, String usual, String other) {
    String chosen = block.text(name, usual);
    if (chosen.equals(usual) || chosen.equals(other)) {
      return chosen;
    }
    throw invalid(
        "\"%s\" must be \"%s\" or \"%s\", not %s."
            .formatted(name, usual, other, Literals.quote(chosen)));
  }

  private static int port(ProvisionerArguments block, String name, int fallback) {
    long port = block.has(name) ? block.object().attribute(name).asNumber().toLong().orElse(-1) : 0;
    if (port < 0 || port > 65_535) {
      throw invalid("\"" + name + "\" must be a whole number up to 65535.");
    }
    return port == 0 ? fallback : (int) port;
  }

  private static Duration timeout(String text) {
    // Configurations with a bare number exist, since other engines fall back to the default for
    // them.
    return Durations.timeToWait(text) instanceof Duration given && given.isPositive()
        ? given
        : DEFAULT_TIMEOUT;
  }

  private static DiagnosticException invalid(String detail) {
    return new DiagnosticException("Invalid connection", detail);
  }
}
