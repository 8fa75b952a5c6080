package dev.loam.install.provider;

import static java.util.Objects.requireNonNullElse;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.install.lock.LockFile;
import dev.loam.install.lock.PackageHashes;
import dev.loam.install.origin.Offer;
import dev.loam.install.origin.Origins;
import dev.loam.install.site.Draft;
import dev.loam.install.site.FailureWords;
import dev.loam.install.site.Platform;
import dev.loam.install.site.Site;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.version.Version;
import dev.loam.model.version.VersionConstraint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Puts the providers that a configuration needs in its data folder. */
public final class ProviderInstaller {
  /** {@code trust} is null for a package that was there already. */
  public record Result(LockFile.Selection selection, @Nullable String trust, boolean fromCache) {}

  private final Site site;
  private final Origins origins;
  private final PackageHashes hasher;

  public ProviderInstaller(Site site, Origins origins, PackageHashes hasher) {
    this.site = site;
    this.origins = origins;
    this.hasher = hasher;
  }

  /** Any thread may call this. */
  public Result install(
      ProviderSource source,
      VersionConstraint constraint,
      LockFile.@Nullable Selection locked,
      boolean upgrade) {
    try {
      Catalogue catalogue = new Catalogue(source, origins.of(source));
      Version version =
          catalogue.select(constraint, upgrade || locked == null ? null : locked.version());
      LockFile.Selection wanted =
          new LockFile.Selection(version, constraint.toString(), new TreeSet<>()).keeping(locked);
      Result result = install(catalogue, wanted);
      InstalledProviders.executable(
          folder(site.dataDirectory().resolve("providers"), source, version), source);
      // As in Terraform, an entry whose package was in place keeps even its note of constraints.
      boolean untouched = result.trust() == null && !result.fromCache();
      return untouched && locked != null ? new Result(locked, null, false) : result;
    } catch (IOException e) {
      throw new DiagnosticException(
          "Cannot install the provider " + source.display(), FailureWords.sentence(e));
    }
  }

  private Result install(Catalogue catalogue, LockFile.Selection wanted) throws IOException {
    Path target =
        folder(site.dataDirectory().resolve("providers"), catalogue.source(), wanted.version());
    if (matches(target, wanted.hashes())) {
      return new Result(wanted, null, false);
    }
    Path cached =
        site.settings().pluginCache() instanceof String cache
            ? folder(site.resolve(cache), catalogue.source(), wanted.version())
            : null;
    if (cached != null
        && Files.isDirectory(cached)
        && (site.settings().cacheMayBreakLockFile() || matches(cached, wanted.hashes()))) {
      Draft.link(target, cached);
      return new Result(wanted.withHashes(Set.of(hasher.ofFolder(cached))), null, true);
    }
    Offer offer = catalogue.offer(wanted.version(), Platform.current());
    Path place = requireNonNullElse(cached, target);
    try (Draft draft = new Draft(place)) {
      CheckedPackage checked =
          CheckedPackage.fetch(catalogue.source(), offer, wanted.hashes(), draft, hasher);
      if (checked.zip() == null) {
        Draft.link(place, checked.folder());
      } else {
        publish(draft, place, checked.contentHash());
      }
      Draft.link(target, place);
      return new Result(wanted.withHashes(checked.hashes()), offer.trust(), false);
    }
  }

  /**
   * Other runs may share the place. A good package in it is never disturbed, so no lock is needed.
   */
  private void publish(Draft draft, Path place, String hash) throws IOException {
    try {
      Files.move(draft.path(), place, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException occupied) {
      if (!matches(place, Set.of(hash))) {
        draft.publish();
      }
    }
  }

  private boolean matches(Path folder, Set<String> hashes) throws IOException {
    return !hashes.isEmpty()
        && Files.isDirectory(folder)
        && hashes.contains(hasher.ofFolder(folder));
  }

  private static Path folder(Path base, ProviderSource source, Version version) {
    return InstalledProviders.folder(base, source, version, Platform.current());
  }
}
