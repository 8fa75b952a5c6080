package dev.loam.install.provider;

import static java.util.Objects.requireNonNull;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.install.archive.Archives;
import dev.loam.install.lock.LockFile;
import dev.loam.install.lock.PackageHashes;
import dev.loam.install.origin.FolderMirror;
import dev.loam.install.origin.Offer;
import dev.loam.install.origin.Origins;
import dev.loam.install.site.Draft;
import dev.loam.install.site.FailureWords;
import dev.loam.install.site.Site;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.version.Version;
import dev.loam.model.version.VersionConstraint;
import dev.loam.net.Document;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Fetches packages for any platform without installing them: to lock them, or to mirror them. */
public record ProviderPackages(Site site, Origins origins, List<String> platforms) {
  /**
   * Keeps the locked version and its hashes, and adds those of each platform. With {@code
   * useCache}, a package that {@code init} would take from the plugin cache is not fetched.
   */
  public LockFile.Selection lock(
      ProviderSource source,
      VersionConstraint constraint,
      LockFile.@Nullable Selection locked,
      boolean useCache) {
    try {
      Catalogue catalogue = new Catalogue(source, origins.of(source));
      Version version = catalogue.select(constraint, locked == null ? null : locked.version());
      LockFile.Selection selection =
          new LockFile.Selection(version, constraint.toString(), new TreeSet<>()).keeping(locked);
      for (String platform : platforms) {
        if (useCache && cachedHash(source, selection, platform) instanceof String hash) {
          site.progress()
              .accept(
                  "- Using "
                      + source.display()
                      + " "
                      + version
                      + " for "
                      + platform
                      + " from the plugin cache");
          selection = selection.withHashes(Set.of(hash));
          continue;
        }
        try (Draft draft = new Draft(site.resolve("package"))) {
          selection =
              selection.withHashes(
                  fetch(
                          source,
                          catalogue.offer(version, platform),
                          version + " for " + platform,
                          draft)
                      .hashes());
        }
      }
      return selection;
    } catch (IOException e) {
      throw new DiagnosticException(
          "Cannot lock the provider " + source.display(), FailureWords.sentence(e));
    }
  }

  private @Nullable String cachedHash(
      ProviderSource source, LockFile.Selection selection, String platform) throws IOException {
    if (site.settings().pluginCache() instanceof String cache
        && InstalledProviders.folder(site.resolve(cache), source, selection.version(), platform)
            instanceof Path folder
        && Files.isDirectory(folder)) {
      String hash = new PackageHashes(null).ofFolder(folder);
      return site.settings().cacheMayBreakLockFile() || selection.hashes().contains(hash)
          ? hash
          : null;
    }
    return null;
  }

  /**
   * Saves the zip files, with the indexes that let a web server offer the folder as a network
   * mirror.
   */
  public Version mirror(
      ProviderSource source, VersionConstraint constraint, @Nullable Version locked, Path root) {
    Path folder = root.resolve(source.toString());
    try {
      Catalogue catalogue = new Catalogue(source, origins.of(source));
      Version version = catalogue.select(constraint, locked);
      Map<Path, String> hashes = new HashMap<>();
      for (String platform : platforms) {
        Offer offer = catalogue.offer(version, platform);
        Path zip = folder.resolve(FolderMirror.zipName(source, version, platform));
        try (Draft draft = new Draft(zip)) {
          CheckedPackage checked = fetch(source, offer, version + " for " + platform, draft);
          Files.move(requireNonNull(checked.zip()), zip, StandardCopyOption.ATOMIC_MOVE);
          hashes.put(zip, checked.contentHash());
        }
      }
      index(folder, new FolderMirror(root).packages(source), hashes);
      return version;
    } catch (IOException e) {
      throw new DiagnosticException(
          "Cannot mirror the provider " + source.display(), FailureWords.sentence(e));
    }
  }

  private CheckedPackage fetch(ProviderSource source, Offer offer, String which, Draft draft)
      throws IOException {
    CheckedPackage checked =
        CheckedPackage.fetch(source, offer, Set.of(), draft, new PackageHashes(null));
    site.progress()
        .accept("- Retrieved " + source.display() + " " + which + " (" + offer.trust() + ")");
    return checked;
  }

  private static void index(Path folder, List<FolderMirror.Entry> packages, Map<Path, String> known)
      throws IOException {
    Map<String, Map<String, Value>> versions = new TreeMap<>();
    for (FolderMirror.Entry entry :
        packages.stream().filter(each -> Files.isRegularFile(each.path())).toList()) {
      String hash =
          known.get(entry.path()) instanceof String fresh ? fresh : contentHash(entry.path());
      versions
          .computeIfAbsent(entry.version().toString(), _ -> new TreeMap<>())
          .put(
              entry.platform(),
              Value.object(
                  Map.of(
                      "url",
                      Value.of(entry.path().getFileName().toString()),
                      "hashes",
                      Value.tuple(List.of(Value.of(hash))))));
    }
    for (Map.Entry<String, Map<String, Value>> version : versions.entrySet()) {
      write(folder.resolve(version.getKey() + ".json"), "archives", version.getValue());
    }
    write(
        folder.resolve("index.json"),
        "versions",
        NameMap.copyOf(versions).mapValues((_, _) -> Value.object(Map.of())));
  }

  private static String contentHash(Path zip) throws IOException {
    try (Draft draft = new Draft(zip)) {
      Archives.unpack(zip, "zip", draft.path());
      return new PackageHashes(null).ofFolder(draft.path());
    }
  }

  private static void write(Path file, String name, Map<String, Value> entries) throws IOException {
    Draft.write(file, Document.bytes(Map.of(name, Value.object(entries))));
  }
}
