package dev.loam.install.settings;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.address.ProviderSource;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The merged CLI configuration.
 *
 * @param methods null if no file has a {@code provider_installation} block
 * @param devOverrides folders by provider source, as written
 * @param tokens by host
 * @param services what {@code host} blocks say in place of service discovery
 */
public record CliSettings(
    @Nullable List<InstallMethod> methods,
    Map<String, String> devOverrides,
    @Nullable String pluginCache,
    boolean cacheMayBreakLockFile,
    Map<String, Token> tokens,
    @Nullable Helper helper,
    Map<String, Map<String, String>> services,
    OciSettings oci,
    List<Diagnostic> warnings) {
  public static final String CREDENTIALS_FILE = ".terraform.d/credentials.tfrc.json";

  /** A token, and the file that holds it. */
  public record Token(String secret, Path file) {
    @Override
    public String toString() {
      return "a token in " + file;
    }
  }

  /** A {@code credentials_helper} block. */
  public record Helper(String name, List<String> arguments) {}

  /** {@code directory} is where the process started, whatever {@code -chdir} says. */
  public static CliSettings read(Path directory, Map<String, String> environment) {
    return new SettingsReader(directory, environment).read();
  }

  /** The folder that {@code dev_overrides} names for the provider. */
  public @Nullable String devOverride(ProviderSource source) {
    // By its keys: a stream of entries would need a lambda that the start-up cache lacks.
    return devOverrides.keySet().stream()
        .filter(written ->
            ProviderSource.parse(
                    written,
                    Hosts.isPublicRegistry(source.host())
                        ? source.host()
                        : ProviderSource.TERRAFORM_REGISTRY)
                .equals(source))
        .map(devOverrides::get)
        .findFirst()
        .orElse(null);
  }
}
