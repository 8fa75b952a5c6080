package dev.loam.workers.root;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.install.lock.LockFile;
import dev.loam.install.lock.PackageHashes;
import dev.loam.install.origin.Origins;
import dev.loam.install.provider.InstalledProviders;
import dev.loam.install.provider.ProviderInstaller;
import dev.loam.install.settings.CliSettings;
import dev.loam.install.site.Draft;
import dev.loam.install.site.FailureWords;
import dev.loam.install.site.Platform;
import dev.loam.install.site.Site;
import dev.loam.install.web.Registries;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.version.Version;
import dev.loam.model.version.VersionConstraint;
import dev.loam.run.work.RootSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Gives a copy of a root the providers that its lock file selects. A worker fetches each package
 * once.
 */
public final class ProviderSupply {
  private record Wanted(ProviderSource source, Version version, Set<String> hashes) {}

  private record Fetched(Path folder, String hash) {}

  private final Path cache;
  private final Map<Wanted, Fetched> fetched = new HashMap<>();

  public ProviderSupply(Path cache) {
    this.cache = cache;
  }

  public void furnish(RootSite root) {
    LockFile lock = LockFile.read(root.workingDirectory());
    SortedMap<ProviderSource, LockFile.Selection> selections = new TreeMap<>(lock.providers());
    try {
      for (Map.Entry<ProviderSource, LockFile.Selection> entry : lock.providers().entrySet()) {
        LockFile.Selection locked = entry.getValue();
        if (root.project().plugins().needsInstalling(entry.getKey())) {
          Fetched found = fetch(root, entry.getKey(), locked);
          Draft.link(
              InstalledProviders.folder(
                  root.dataDirectory().resolve("providers"),
                  entry.getKey(),
                  locked.version(),
                  Platform.current()),
              found.folder());
          // A lock file from another platform may vouch for the archive alone.
          selections.put(
              entry.getKey(),
              locked.hashes().isEmpty() ? locked : locked.withHashes(Set.of(found.hash())));
        }
      }
      if (!selections.equals(lock.providers())) {
        Draft.write(root.resolve(LockFile.NAME), new LockFile(selections).text().getBytes(UTF_8));
      }
    } catch (IOException e) {
      throw new DiagnosticException("Cannot install the providers", FailureWords.sentence(e));
    }
  }

  private synchronized Fetched fetch(
      RootSite root, ProviderSource source, LockFile.Selection locked) throws IOException {
    Wanted wanted = new Wanted(source, locked.version(), locked.hashes());
    if (fetched.get(wanted) instanceof Fetched known && Files.isDirectory(known.folder())) {
      return known;
    }
    CliSettings settings = root.project().settings();
    Site site =
        new Site(
            root.workingDirectory(),
            cache,
            root.environment(),
            settings,
            root.log(),
            root.secrets(),
            root.cancellation(),
            root.user(),
            _ -> {});
    PackageHashes hashes = new PackageHashes(root.cacheDirectory());
    new ProviderInstaller(site, new Origins(site, new Registries(site), settings.methods()), hashes)
        .install(
            source,
            VersionConstraint.ANY.allows(locked.version())
                ? VersionConstraint.ANY
                : VersionConstraint.parse(locked.version().toString()),
            locked,
            false);
    Path folder =
        InstalledProviders.folder(
                cache.resolve("providers"), source, locked.version(), Platform.current())
            .toRealPath();
    Fetched found = new Fetched(folder, hashes.ofFolder(folder));
    fetched.put(wanted, found);
    return found;
  }
}
