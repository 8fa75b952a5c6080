package dev.loam.install.provider;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.install.archive.Archives;
import dev.loam.install.lock.LockFile;
import dev.loam.install.lock.PackageHashes;
import dev.loam.install.origin.Offer;
import dev.loam.install.site.Draft;
import dev.loam.install.site.Platform;
import dev.loam.model.address.ProviderSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A package that is unpacked and has passed its checks.
 *
 * @param zip the file that it came from, if it was packed
 * @param contentHash its {@code h1:} hash
 * @param hashes what a lock file should record for it
 */
record CheckedPackage(
    Path folder, @Nullable Path zip, String contentHash, SortedSet<String> hashes) {
  /**
   * Unpacks into the draft. The package must match one of the {@code locked} hashes, if there are
   * any.
   */
  static CheckedPackage fetch(
      ProviderSource source, Offer offer, Set<String> locked, Draft draft, PackageHashes hasher)
      throws IOException {
    Set<String> actual = new HashSet<>();
    Path zip = null;
    Path folder = draft.path();
    switch (offer.content()) {
      case Offer.Unpacked(Path existing) -> folder = existing;
      case Offer.Packed(Offer.Zip content) -> {
        zip = draft.temporary("package.zip");
        content.saveTo(zip);
        actual.add("zh:" + HexFormat.of().formatHex(PackageHashes.sha256(zip)));
        if (offer.expected().stream().noneMatch(hash -> hash.startsWith("h1:"))) {
          requirePublished(offer, actual);
        }
        Archives.unpack(zip, "zip", folder);
      }
    }
    String contentHash = hasher.ofFolder(folder);
    actual.add(contentHash);
    requirePublished(offer, actual);
    if (!locked.isEmpty() && Collections.disjoint(locked, actual)) {
      throw new DiagnosticException(
          "Provider " + source.display() + " does not match the lock file",
          "The package has none of the checksums in "
              + LockFile.NAME
              + ", so it was not installed. If they were recorded on another platform, run \"loam"
              + " providers lock -platform="
              + Platform.current()
              + "\". Otherwise the package has changed since it was locked.");
    }
    // A zip file made without modes has no executable entry.
    if (zip != null
        && !InstalledProviders.executable(folder, source).toFile().setExecutable(true, false)) {
      throw new IOException("its program cannot be made executable");
    }
    SortedSet<String> hashes = new TreeSet<>(offer.signed());
    hashes.add(contentHash);
    return new CheckedPackage(folder, zip, contentHash, hashes);
  }

  private static void requirePublished(Offer offer, Set<String> actual) throws IOException {
    if (!offer.expected().isEmpty() && Collections.disjoint(offer.expected(), actual)) {
      throw new IOException("the package does not have the checksum that was published for it");
    }
  }
}
