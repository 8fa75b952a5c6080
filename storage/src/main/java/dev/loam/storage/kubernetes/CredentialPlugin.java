package dev.loam.storage.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.cloud.Renewing;
import dev.loam.model.process.Program;
import dev.loam.model.process.UserStreams;
import dev.loam.model.run.Cancellation;
import dev.loam.net.Document;
import dev.loam.net.ServiceSettings;
import dev.loam.net.Surroundings;
import dev.loam.net.tls.Identity;
import java.io.Console;
import java.io.IOException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A program that gives a token or a client certificate, by Kubernetes' ExecCredential protocol.
 *
 * @param cluster what the program is told of the cluster, if it asked for that
 */
record CredentialPlugin(
    Surroundings surroundings,
    String apiVersion,
    List<String> command,
    Map<String, String> variables,
    boolean mayAsk,
    Map<String, Object> cluster) {
  /** The token may be empty. */
  record Grant(String token, @Nullable Identity identity, @Nullable Instant expiry)
      implements Renewing.Expiring {
    @Override
    public String toString() {
      return "a credential";
    }
  }

  /** That of the {@code exec} block, or else the user's. Null if there is neither. */
  static @Nullable CredentialPlugin of(
      ServiceSettings settings, KubeConfig.Entry user, Map<String, Object> cluster) {
    if (settings.has("exec")) {
      ServiceSettings block = settings.nested("exec");
      return new CredentialPlugin(
          settings.surroundings(),
          block.required("api_version"),
          Stream.concat(Stream.of(block.required("command")), block.texts("args").stream())
              .toList(),
          block.mapping("env"),
          true,
          Map.of());
    }
    Document exec = user.fields().get("exec");
    if (exec.fields().isEmpty()) {
      return null;
    }
    String program = exec.text("command");
    if (program.isEmpty() || exec.text("apiVersion").isEmpty()) {
      throw settings.invalid(user.source("exec") + " needs a command and an apiVersion.");
    }
    Map<String, String> variables = new HashMap<>();
    exec.get("env").items().forEach(each -> variables.put(each.text("name"), each.text("value")));
    return new CredentialPlugin(
        settings.surroundings(),
        exec.text("apiVersion"),
        Stream.concat(
                Stream.of(
                    program.contains("/")
                        ? user.file().resolveSibling(program).toString()
                        : program),
                exec.get("args").texts().stream())
            .toList(),
        variables,
        !exec.text("interactiveMode").equals("Never"),
        exec.isTrue("provideClusterInfo") ? cluster : Map.of());
  }

  Grant run() throws IOException {
    boolean interactive =
        mayAsk
            && surroundings.user() instanceof UserStreams.Inherited
            && System.console() instanceof Console console
            && console.isTerminal();
    Map<String, Object> spec = new HashMap<>(Map.of("interactive", interactive));
    if (!cluster.isEmpty()) {
      spec.put("cluster", cluster);
    }
    Map<String, String> environment = new HashMap<>(surroundings.environment());
    environment.putAll(variables);
    environment.put(
        "KUBERNETES_EXEC_INFO",
        new String(
            Document.json(Map.of("kind", "ExecCredential", "apiVersion", apiVersion, "spec", spec)),
            UTF_8));
    List<String> located =
        Program.of(command, surroundings.workingDirectory(), surroundings.environment()).located();
    // A run that is stopping still needs a credential, to save its state.
    byte[] output =
        Program.of(located, surroundings.workingDirectory(), environment)
            .talkingTo(surroundings.user())
            .run(new Cancellation())
            .orThrow();
    return grant(Document.parse(output, "the answer of " + this));
  }

  private Grant grant(Document answer) throws IOException {
    Document status = answer.get("status");
    String token = status.text("token");
    String certificate = status.text("clientCertificateData");
    if (!answer.text("apiVersion").equals(apiVersion)
        || (token.isEmpty() && certificate.isEmpty())) {
      throw new IOException(
          "the answer of "
              + this
              + " must have the apiVersion "
              + apiVersion
              + ", and a token or a certificate");
    }
    surroundings.secrets().add(token);
    String expiry = status.text("expirationTimestamp");
    try {
      return new Grant(
          token,
          certificate.isEmpty()
              ? null
              : Identity.of(
                  certificate.getBytes(UTF_8), status.text("clientKeyData").getBytes(UTF_8)),
          expiry.isEmpty() ? null : OffsetDateTime.parse(expiry).toInstant());
    } catch (DateTimeParseException | IOException e) {
      throw new IOException(
          "the answer of " + this + " has an invalid certificate, key or expirationTimestamp", e);
    }
  }

  @Override
  public String toString() {
    return "the credential plugin " + command.getFirst();
  }
}
