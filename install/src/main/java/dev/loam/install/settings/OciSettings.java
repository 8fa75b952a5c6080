package dev.loam.install.settings;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The {@code oci_credentials} and {@code oci_default_credentials} blocks. They are checked only
 * when a registry is used, so a mistake in one stops nothing else.
 */
public record OciSettings(List<Setting> credentials, List<Defaults> defaults) {
  private static final String HELPER = "docker_credentials_helper";

  record Defaults(Setting block, Path file) {}

  /** By {@code HOST[/PATH]}, and under "" the one for every other registry. */
  public Map<String, OciLogin> logins() {
    Map<String, OciLogin> logins = new LinkedHashMap<>();
    for (Setting block : credentials.stream().flatMap(each -> each.entries().stream()).toList()) {
      if (!block.name().matches("[^/\\s]+(/[^/\\s]+)*")) {
        throw block.invalid("the label of oci_credentials must have the form HOST[/PATH]");
      }
      if (logins.put(block.name(), login(block)) != null) {
        throw block.invalid("there is an oci_credentials block for " + block.name() + " already");
      }
    }
    if (onlyDefaults() instanceof Defaults(Setting block, _) && !block.all(HELPER).isEmpty()) {
      logins.put("", new OciLogin.Helper(block.text(HELPER)));
    }
    return logins;
  }

  private static OciLogin login(Setting block) {
    Set<String> names = block.entries().stream().map(Setting::name).collect(Collectors.toSet());
    if (names.equals(Set.of("username", "password"))) {
      return new OciLogin.Password(block.text("username"), block.text("password"));
    } else if (names.equals(Set.of(HELPER))) {
      return new OciLogin.Helper(block.text(HELPER));
    } else if (!names.isEmpty() && Set.of("access_token", "refresh_token").containsAll(names)) {
      return new OciLogin.Tokens(
          String.join("", block.texts("access_token")),
          String.join("", block.texts("refresh_token")));
    }
    throw block.invalid(
        "oci_credentials needs either username and password, or access_token and refresh_token, or "
            + HELPER);
  }

  /** The Docker-style files to read, or null for the usual ones. */
  public @Nullable List<Path> files() {
    if (!(onlyDefaults() instanceof Defaults(Setting block, Path file))) {
      return null;
    }
    if (block.texts("discover_ambient_credentials").contains("false")) {
      return List.of();
    }
    return block.all("docker_style_config_files").isEmpty()
        ? null
        : block.texts("docker_style_config_files").stream().map(file::resolveSibling).toList();
  }

  private @Nullable Defaults onlyDefaults() {
    if (defaults.size() > 1) {
      throw defaults.getLast().block().invalid("only one oci_default_credentials block is allowed");
    }
    return defaults.isEmpty() ? null : defaults.getFirst();
  }

  @Override
  public String toString() {
    return "OCI settings, which may hold secrets";
  }
}
