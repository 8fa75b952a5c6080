package dev.loam.install.provider;

import dev.loam.config.tree.Configuration;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.version.VersionConstraint;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Which providers are needed, and in which versions. */
public final class WantedProviders {
  private WantedProviders() {}

  /** The constraints of every module together. The built-in provider is left out. */
  public static NavigableMap<ProviderSource, VersionConstraint> of(
      List<Configuration> configurations, Collection<ProviderSource> others) {
    NavigableMap<ProviderSource, VersionConstraint> needed = new TreeMap<>();
    others.forEach(source -> needed.put(source, VersionConstraint.ANY));
    configurations.stream()
        .flatMap(configuration -> configuration.modules().values().stream())
        .flatMap(module -> module.requirements().values().stream())
        .forEach(requirement ->
            needed.merge(
                requirement.source(),
                VersionConstraint.parseAll(requirement.constraints()),
                VersionConstraint::and));
    if (needed.remove(ProviderSource.BUILT_IN) instanceof VersionConstraint constraint
        && !constraint.terms().isEmpty()) {
      throw new DiagnosticException(
          "Version for the built-in provider",
          ProviderSource.BUILT_IN + " is part of loam and has no versions. Remove the constraint.");
    }
    for (ProviderSource source : needed.keySet()) {
      if (source.host().equals(ProviderSource.BUILT_IN.host())
          && source.namespace().equals(ProviderSource.BUILT_IN.namespace())) {
        throw new DiagnosticException(
            "No built-in provider named " + source.type(),
            "The only one is " + ProviderSource.BUILT_IN + ".");
      }
      if (source.namespace().equals(ProviderSource.LEGACY_NAMESPACE)) {
        throw new DiagnosticException(
            "Provider " + source.type() + " has no namespace",
            "A state from before Terraform 0.13 names it. Run \"loam state replace-provider "
                + source
                + " NAMESPACE/"
                + source.type()
                + "\".");
      }
    }
    return needed;
  }
}
