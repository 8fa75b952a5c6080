package dev.loam.install.settings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.FileErrors;
import dev.loam.hcl.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the CLI configuration files and merges them. */
final class SettingsReader {
  private static final List<String> METHODS =
      List.of("direct", "filesystem_mirror", "network_mirror", "oci_mirror", "dev_overrides");

  private final Path directory;
  private final Map<String, String> environment;
  private final Map<String, String> devOverrides = new TreeMap<>();
  private final Map<String, CliSettings.Token> tokens = new TreeMap<>();
  private final Map<String, Map<String, String>> services = new TreeMap<>();
  private final OciSettings oci = new OciSettings(new ArrayList<>(), new ArrayList<>());
  private final List<Diagnostic> warnings = new ArrayList<>();
  private @Nullable List<InstallMethod> methods;
  private @Nullable String pluginCache;
  private boolean mayBreakLockFile;
  private CliSettings.@Nullable Helper helper;

  SettingsReader(Path directory, Map<String, String> environment) {
    this.directory = directory;
    this.environment = environment;
  }

  CliSettings read() {
    pluginCache = variable("TF_PLUGIN_CACHE_DIR");
    mayBreakLockFile =
        !List.of("", "0")
            .contains(
                environment.getOrDefault("TF_PLUGIN_CACHE_MAY_BREAK_DEPENDENCY_LOCK_FILE", ""));
    for (Path file : files()) {
      Diagnostics diagnostics = new Diagnostics();
      try {
        SourceFile source = SourceFile.read(file.toString(), file, diagnostics);
        diagnostics.throwIfErrors();
        SettingsParser.parse(requireNonNull(source))
            .entries()
            .forEach(setting -> take(setting, file));
      } catch (IOException e) {
        throw unreadable(file, e);
      }
    }
    return new CliSettings(
        methods,
        devOverrides,
        pluginCache,
        mayBreakLockFile,
        tokens,
        helper,
        services,
        oci,
        warnings);
  }

  private List<Path> files() {
    Path home = variable("HOME") instanceof String folder ? directory.resolve(folder) : null;
    List<Path> files = new ArrayList<>();
    String named =
        variable("TF_CLI_CONFIG_FILE") instanceof String name ? name : variable("TERRAFORM_CONFIG");
    if (named != null) {
      if (home != null) {
        files.add(home.resolve(CliSettings.CREDENTIALS_FILE));
      }
      files.add(directory.resolve(named));
      if (!Files.exists(files.getLast())) {
        warnings.add(
            Diagnostic.warning(
                "No CLI configuration",
                "TF_CLI_CONFIG_FILE names " + named + ", which does not exist."));
      }
    } else if (home != null) {
      Path tofu =
          variable("XDG_CONFIG_HOME") instanceof String base
              ? directory.resolve(base).resolve("opentofu")
              : null;
      Stream.of(
              home.resolve(".terraformrc"),
              home.resolve(".tofurc"),
              tofu == null ? null : tofu.resolve("tofurc"))
          .filter(file -> file != null && Files.exists(file))
          .findFirst()
          .ifPresent(files::add);
      Path folder =
          tofu == null || Files.exists(home.resolve(".terraform.d"))
              ? home.resolve(".terraform.d")
              : tofu;
      try (Stream<Path> entries = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
        entries
            .filter(entry ->
                entry.toString().endsWith(".tfrc") || entry.toString().endsWith(".tfrc.json"))
            .sorted()
            .forEach(files::add);
      } catch (IOException e) {
        throw unreadable(folder, e);
      }
    }
    return files.stream().filter(Files::exists).toList();
  }

  /** Settings that mean nothing to loam, such as {@code disable_checkpoint}, are passed over. */
  private void take(Setting setting, Path file) {
    switch (setting.name()) {
      case "plugin_cache_dir" ->
          pluginCache =
              pluginCache != null || setting.text().isEmpty()
                  ? pluginCache
                  : expand(setting.text());
      case "plugin_cache_may_break_dependency_lock_file" ->
          mayBreakLockFile |= setting.text().equals("true");
      case "provider_installation" -> takeMethods(setting);
      case "credentials" ->
          setting.entries().stream()
              .filter(host -> !host.all("token").isEmpty())
              .forEach(host ->
                  tokens.put(
                      Hosts.normalise(host.name()),
                      new CliSettings.Token(host.text("token"), file)));
      case "credentials_helper" ->
          setting
              .entries()
              .forEach(each -> helper = new CliSettings.Helper(each.name(), each.texts("args")));
      case "oci_credentials" -> oci.credentials().add(setting);
      case "oci_default_credentials" -> oci.defaults().add(new OciSettings.Defaults(setting, file));
      case "host" -> {
        for (Setting host : setting.entries()) {
          Map<String, String> urls = new TreeMap<>();
          host.all("services").stream()
              .flatMap(each -> each.entries().stream())
              .filter(service -> service.scalar() != null)
              .forEach(service -> urls.put(service.name(), service.text()));
          services.put(Hosts.normalise(host.name()), urls);
        }
      }
      default -> {}
    }
  }

  private void takeMethods(Setting block) {
    if (methods != null) {
      throw block.invalid(
          "there is a provider_installation block already, and only one is allowed");
    }
    List<InstallMethod> found = new ArrayList<>();
    for (Setting method : block.entries()) {
      switch (method.name()) {
        case "direct" -> found.add(method(method, InstallMethod.Kind.DIRECT, ""));
        case "filesystem_mirror" ->
            found.add(method(method, InstallMethod.Kind.FILESYSTEM_MIRROR, method.text("path")));
        case "network_mirror" ->
            found.add(method(method, InstallMethod.Kind.NETWORK_MIRROR, method.text("url")));
        case "oci_mirror" -> {
          found.add(
              method(method, InstallMethod.Kind.OCI_MIRROR, method.text("repository_template")));
          RepositoryTemplate.check(method, found.getLast());
        }
        case "dev_overrides" ->
            method.entries().forEach(each -> devOverrides.put(each.name(), each.text()));
        default ->
            throw method.invalid(
                "loam has no installation method \"%s\", only %s"
                    .formatted(method.name(), String.join(", ", METHODS)));
      }
    }
    methods = found;
  }

  private static InstallMethod method(Setting block, InstallMethod.Kind kind, String location) {
    InstallMethod method =
        new InstallMethod(kind, location, block.texts("include"), block.texts("exclude"));
    for (String pattern :
        Stream.concat(method.include().stream(), method.exclude().stream()).toList()) {
      if (!InstallMethod.isPattern(pattern)) {
        throw block.invalid(
            "\""
                + pattern
                + "\" must have the form [HOST/]NAMESPACE/TYPE, where the last parts may each be"
                + " *");
      }
    }
    return method;
  }

  private String expand(String text) {
    return Pattern.compile("\\$(?:(\\w+)|\\{(\\w+)})")
        .matcher(text)
        .replaceAll(name ->
            Matcher.quoteReplacement(
                environment.getOrDefault(requireNonNullElse(name.group(1), name.group(2)), "")));
  }

  private @Nullable String variable(String name) {
    return environment.get(name) instanceof String value && !value.isEmpty() ? value : null;
  }

  private static DiagnosticException unreadable(Path path, IOException failure) {
    return new DiagnosticException(
        "Cannot read the CLI configuration", path + ": " + FileErrors.reason(failure) + ".");
  }
}
