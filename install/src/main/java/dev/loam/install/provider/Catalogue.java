package dev.loam.install.provider;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.install.origin.FolderMirror;
import dev.loam.install.origin.Offer;
import dev.loam.install.origin.Origin;
import dev.loam.install.site.FailureWords;
import dev.loam.model.Phrase;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.version.Version;
import dev.loam.model.version.VersionConstraint;
import dev.loam.net.NetworkException;
import java.io.IOException;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Chooses a provider's version, and finds its package, among the origins allowed for it. */
record Catalogue(ProviderSource source, List<Origin> origins) {
  /** The locked version if there is one, and otherwise the newest that is allowed. */
  Version select(VersionConstraint constraint, @Nullable Version locked) throws IOException {
    if (locked != null && !constraint.allows(locked)) {
      throw new DiagnosticException(
          "Locked version of " + source.display() + " is not allowed",
          "The lock file selects %s, and the configuration asks for %s. Run \"loam init -upgrade\" to choose again."
              .formatted(locked, constraint.terms().isEmpty() ? "a release" : constraint));
    }
    // A locked version needs no list from the network, so an installed folder can be initialised
    // offline.
    if (locked != null && !origins.stream().allMatch(FolderMirror.class::isInstance)) {
      return locked;
    }
    SortedSet<Version> available = new TreeSet<>();
    for (Origin origin : origins) {
      try {
        available.addAll(origin.versions(source));
      } catch (NetworkException e) {
        throw unanswered(origin, e);
      }
    }
    if (available.isEmpty()) {
      throw new DiagnosticException(
          "Provider " + source.display() + " was not found",
          searched()
              + (source.namespace().equals("hashicorp")
                  ? "\n\n"
                      + "A provider from another publisher needs its source in the"
                      + " required_providers of every module that uses it."
                  : ""));
    }
    return available.reversed().stream()
        .filter(version -> locked == null ? constraint.allows(version) : version.equals(locked))
        .findFirst()
        .orElseThrow(() ->
            new DiagnosticException(
                "No suitable version of " + source.display(),
                "%s, and the newest on offer are: %s. %s"
                    .formatted(
                        locked != null
                            ? "The lock file selects " + locked
                            : constraint.terms().isEmpty()
                                ? "A prerelease must be asked for by its exact version"
                                : "The configuration asks for " + constraint,
                        available.reversed().stream()
                            .limit(5)
                            .map(Version::toString)
                            .collect(Collectors.joining(", ")),
                        searched())));
  }

  Offer offer(Version version, String platform) throws IOException {
    for (Origin origin : origins) {
      try {
        if (origin.offer(source, version, platform) instanceof Offer offer) {
          return offer;
        }
      } catch (NetworkException e) {
        throw unanswered(origin, e);
      }
    }
    throw new DiagnosticException(
        "No package of %s %s for %s".formatted(source.display(), version, platform), searched());
  }

  private DiagnosticException unanswered(Origin origin, NetworkException failure) {
    String question =
        origin.isRegistry() ? Phrase.REGISTRY_QUERY.toString() : "could not ask the mirror for";
    return new DiagnosticException(
        Phrase.PROVIDER_QUERY.toString(),
        "loam " + question + " " + source + ":\n" + FailureWords.sentence(failure));
  }

  private String searched() {
    return origins.isEmpty()
        ? "No method in the CLI configuration's provider_installation block covers " + source + "."
        : origins.stream()
            .map(origin -> "\n  " + origin.describe(source))
            .collect(Collectors.joining("", "loam looked for " + source + " in:", ""));
  }
}
