package dev.loam.install.provider;

import java.util.Collection;
import dev.loam.config.tree.Configuration;
import java.util.List;
import dev.loam.model.address.ProviderSource;
import java.util.SortedMap;
import java.util.TreeMap;
import dev.loam.model.version.VersionConstraint;

/** Which providers are needed, and in which versions. */
public final class Requirements {
  private Requirements() {}

  /** The constraints of every module together. The built-in provider is left out. */
  public static SortedMap<ProviderSource, VersionConstraint> of(List<Configuration> configurations, Collection<ProviderSource> others) {
    SortedMap<ProviderSource, VersionConstraint> needed = new TreeMap<>();
    others.forEach(source -> needed.put(source, VersionConstraint.ANY));
    configurations.stream()
        .flatMap(configuration -> configuration.modules().values().stream())
        .flatMap(module -> module.requirements().values().stream())
        .forEach(requirement -> needed.merge(requirement.source(), VersionConstraint.parseAll(requirement.constraints()), VersionConstraint::and));
    needed.remove(ProviderSource.BUILT_IN);
    return needed;
  }
}
