package dev.loam.install.web;

import static java.util.Objects.requireNonNullElse;

import dev.loam.install.settings.CliSettings;
import dev.loam.install.settings.Hosts;
import dev.loam.install.site.Draft;
import dev.loam.install.site.FolderTrees;
import dev.loam.install.site.Platform;
import dev.loam.install.site.Site;
import dev.loam.model.process.Program;
import dev.loam.net.Document;
import dev.loam.values.Value;
import dev.loam.values.codec.ValueJson;
import java.io.IOException;
import java.net.IDN;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Each host's token: from {@code TF_TOKEN_*}, else a {@code credentials} block, else the helper.
 */
public final class HostTokens {
  private final Site site;
  private final Map<String, String> found = new HashMap<>();

  public HostTokens(Site site) {
    this.site = site;
  }

  synchronized @Nullable String of(String host) throws IOException {
    String token = found.get(host);
    if (token == null) {
      token = lookUp(host).strip();
      site.secrets().add(token);
      if (!token.matches("[ -~]*")) {
        throw new IOException(
            "the token for " + host + " holds a line break or a character outside ASCII");
      }
      found.put(host, token);
    }
    return token.isEmpty() ? null : token;
  }

  private String lookUp(String host) throws IOException {
    for (Map.Entry<String, String> variable : new TreeMap<>(site.environment()).entrySet()) {
      if (variable.getKey().startsWith("TF_TOKEN_")
          && !variable.getValue().isEmpty()
          && IDN.toUnicode(
                  Hosts.normalise(
                      variable
                          .getKey()
                          .substring("TF_TOKEN_".length())
                          .replace("__", "-")
                          .replace('_', '.')))
              .equals(host)) {
        return variable.getValue();
      }
    }
    if (site.settings().tokens().get(host) instanceof CliSettings.Token token) {
      return token.secret();
    }
    return site.settings().helper() instanceof CliSettings.Helper helper
        ? Document.parse(ask(helper, "get", host, new byte[0]), "the credentials helper's answer")
            .text("token")
        : "";
  }

  /** Says where {@link #store} would keep the host's token. Throws if the user keeps it by hand. */
  public String place(String host) throws IOException {
    if (site.settings().tokens().get(host) instanceof CliSettings.Token token
        && !token.file().normalize().equals(file())) {
      throw new IOException(
          "the token for "
              + host
              + " is written in "
              + token.file()
              + ". Edit that file, or remove the block from it");
    }
    return helperFor(host) instanceof CliSettings.Helper helper
        ? "the credentials helper \"" + helper.name() + "\""
        : file().toString();
  }

  /** A null token forgets the host. */
  public void store(String host, @Nullable String token) throws IOException {
    Value entry = Value.object(Map.of("token", Value.of(requireNonNullElse(token, ""))));
    if (helperFor(host) instanceof CliSettings.Helper helper) {
      ask(
          helper,
          token == null ? "forget" : "store",
          host,
          token == null ? new byte[0] : ValueJson.encode(entry, entry.type()));
      return;
    }
    Path file = Files.exists(file()) ? file().toRealPath() : file();
    Document before =
        Files.exists(file) && Files.size(file) > 0
            ? Document.parse(Files.readAllBytes(file), file.toString())
            : new Document(Value.NULL);
    Map<String, Value> hosts = before.get("credentials").values();
    hosts.keySet().removeIf(name -> Hosts.normalise(name).equals(host));
    if (token != null) {
      hosts.put(host, entry);
    }
    Map<String, Value> fields = before.values();
    fields.put("credentials", Value.object(hosts));

    try (Draft draft = new Draft(file)) {
      Files.setPosixFilePermissions(
          Files.write(draft.path(), Document.bytes(fields)),
          PosixFilePermissions.fromString("rw-------"));
      draft.publish();
    }
  }

  private CliSettings.@Nullable Helper helperFor(String host) {
    return site.settings().tokens().containsKey(host) ? null : site.settings().helper();
  }

  private Path file() throws IOException {
    if (!(site.inHome(CliSettings.CREDENTIALS_FILE) instanceof Path file)) {
      throw new IOException("HOME is not set, so there is nowhere to keep tokens");
    }
    return file;
  }

  private byte[] ask(CliSettings.Helper helper, String verb, String host, byte[] input)
      throws IOException {
    String name = "terraform-credentials-" + helper.name();
    Path plugins = file().resolveSibling("plugins");
    Path program =
        Stream.concat(
                FolderTrees.list(plugins).stream(),
                FolderTrees.list(plugins.resolve(Platform.current())).stream())
            .filter(file ->
                file.endsWith(name) || file.getFileName().toString().startsWith(name + "_v"))
            .findFirst()
            .orElseThrow(
                () -> new IOException("the credentials helper " + name + " is not in " + plugins));
    List<String> command =
        Stream.of(List.of(program.toString()), helper.arguments(), List.of(verb, host))
            .flatMap(List::stream)
            .toList();
    return site.run(Program.of(command, site.workingDirectory(), site.environment()), input);
  }
}
