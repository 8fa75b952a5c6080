package dev.loam.install.oci;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.hcl.source.FileErrors;
import dev.loam.install.settings.OciLogin;
import dev.loam.install.site.FailureWords;
import dev.loam.install.site.Site;
import dev.loam.model.process.Program;
import dev.loam.model.process.ProgramOutcome;
import dev.loam.net.Document;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The logins for OCI registries: the CLI configuration's, then those of Docker and its kin. */
final class Logins {
  private final Site site;
  private final Map<String, OciLogin> byPrefix;

  Logins(Site site) throws IOException {
    this.site = site;
    byPrefix = new HashMap<>(site.settings().oci().logins());
    List<Path> named = site.settings().oci().files();
    for (Path file : named != null ? named : usualFiles()) {
      try {
        read(file);
      } catch (IOException e) {
        if (named != null) {
          throw new IOException(
              "docker_style_config_files names " + file + ": " + FileErrors.reason(e), e);
        }
        site.progress()
            .accept("- Ignoring the logins in " + file + ". " + FailureWords.sentence(e));
      }
    }
  }

  private List<Path> usualFiles() {
    String containers = "containers/auth.json";
    return Stream.of(
            site.variable("XDG_RUNTIME_DIR") instanceof String folder
                ? site.resolve(folder).resolve(containers)
                : null,
            site.variable("XDG_CONFIG_HOME") instanceof String folder
                ? site.resolve(folder).resolve(containers)
                : site.inHome(".config/" + containers),
            site.inHome(".docker/config.json"),
            site.inHome(".dockercfg"))
        .filter(Objects::nonNull)
        .filter(Files::exists)
        .toList();
  }

  private void read(Path file) throws IOException {
    Document settings = Document.parse(Files.readAllBytes(file), "the file");
    for (Map.Entry<String, Document> entry : settings.get("auths").fields().entrySet()) {
      // Docker leaves an empty entry for a login that its helper keeps.
      if (!entry.getValue().text("auth").isEmpty()) {
        byPrefix.putIfAbsent(entry.getKey(), stored(entry.getKey(), entry.getValue()));
      }
    }
    settings
        .get("credHelpers")
        .fields()
        .forEach((host, name) -> byPrefix.putIfAbsent(host, new OciLogin.Helper(name.text())));
    if (!settings.text("credsStore").isEmpty()) {
      byPrefix.putIfAbsent("", new OciLogin.Helper(settings.text("credsStore")));
    }
  }

  private static OciLogin stored(String name, Document entry) throws IOException {
    try {
      String[] parts =
          new String(Base64.getDecoder().decode(entry.text("auth")), UTF_8).split(":", 2);
      if (parts.length == 2) {
        return parts[1].isEmpty() && !entry.text("identitytoken").isEmpty()
            ? new OciLogin.Tokens("", entry.text("identitytoken"))
            : new OciLogin.Password(parts[0], parts[1]);
      }
    } catch (IllegalArgumentException e) {
      // As below.
    }
    throw new IOException("the \"auth\" for " + name + " is not USER:PASSWORD in Base64");
  }

  /** The one for the longest part of the repository's address. It is never a helper. */
  @Nullable OciLogin of(String host, String repository) throws IOException {
    String prefix = host + "/" + repository;
    while (!prefix.isEmpty() && !byPrefix.containsKey(prefix)) {
      prefix = prefix.substring(0, Math.max(0, prefix.lastIndexOf('/')));
    }
    OciLogin login = byPrefix.get(prefix);
    return login instanceof OciLogin.Helper(String name) ? ask(name, host) : login;
  }

  /** Docker's protocol for credential helpers. */
  private @Nullable OciLogin ask(String name, String host) throws IOException {
    String program = "docker-credential-" + name;
    if (name.contains("/")) {
      throw new IOException("the name of a Docker credential helper cannot hold a slash: " + name);
    }
    ProgramOutcome outcome =
        Program.of(List.of(program, "get"), site.workingDirectory(), site.environment())
            .onTerminal()
            .run(site.cancellation(), _ -> ("https://" + host).getBytes(UTF_8));
    if (outcome.failure() != null
        && new String(outcome.output().array(), UTF_8)
            .strip()
            .equals("credentials not found in native keychain")) {
      return null;
    }
    Document answer = Document.parse(outcome.orThrow(), "the answer of " + program);
    return answer.text("Username").equals("<token>")
        ? new OciLogin.Tokens("", answer.text("Secret"))
        : new OciLogin.Password(answer.text("Username"), answer.text("Secret"));
  }
}
