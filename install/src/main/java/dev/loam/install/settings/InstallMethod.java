package dev.loam.install.settings;

import dev.loam.model.address.ProviderSource;
import java.util.List;
import java.util.Locale;

/**
 * One place that providers may come from.
 *
 * @param location a mirror's folder, URL or repository template
 * @param include patterns of the form {@code [HOST/]NAMESPACE/TYPE}; none means every provider
 */
public record InstallMethod(
    Kind kind, String location, List<String> include, List<String> exclude) {
  public static final InstallMethod DIRECT = of(Kind.DIRECT, "");

  public enum Kind {
    DIRECT,
    FILESYSTEM_MIRROR,
    NETWORK_MIRROR,
    OCI_MIRROR
  }

  public static InstallMethod of(Kind kind, String location) {
    return new InstallMethod(kind, location, List.of(), List.of());
  }

  public boolean serves(ProviderSource source) {
    return (include.isEmpty() || include.stream().anyMatch(pattern -> matches(pattern, source)))
        && exclude.stream().noneMatch(pattern -> matches(pattern, source));
  }

  /** A wildcard stands for a whole part, and only wildcards may follow it. */
  static boolean isPattern(String text) {
    return text.matches("[^/]+(/[^/]+){1,2}") && (text + "/").matches("([^/*]+/)*(\\*/)*");
  }

  private static boolean matches(String pattern, ProviderSource source) {
    List<String> parts = List.of(pattern.toLowerCase(Locale.ROOT).split("/")).reversed();
    return List.of("*", source.type()).contains(parts.get(0))
        && List.of("*", source.namespace()).contains(parts.get(1))
        && (parts.size() == 2
            ? Hosts.isPublicRegistry(source.host())
            : List.of("*", source.host()).contains(Hosts.normalise(parts.get(2))));
  }
}
