package dev.loam.install.provider;

import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.ProviderRequirement;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.FileErrors;
import dev.loam.install.lock.LockFile;
import dev.loam.install.lock.PackageHashes;
import dev.loam.install.site.FailureWords;
import dev.loam.install.site.Platform;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.version.Version;
import dev.loam.model.version.VersionConstraint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The providers that {@code init} put in a data folder, each checked against the lock file before
 * it is run.
 */
public final class InstalledProviders {
  public record Installed(Path executable, Version version) {}

  private final Path dataDirectory;
  private final LockFile lock;
  private final PackageHashes hashes;

  public InstalledProviders(Path dataDirectory, LockFile lock, PackageHashes hashes) {
    this.dataDirectory = dataDirectory;
    this.lock = lock;
    this.hashes = hashes;
  }

  public static Path folder(Path base, ProviderSource source, Version version, String platform) {
    return base.resolve(
        Path.of(source.host(), source.namespace(), source.type(), version.toString(), platform));
  }

  public Installed find(ProviderSource source) {
    LockFile.Selection selection = lock.providers().get(source);
    if (selection == null) {
      throw needsInit(source, "The lock file selects no version of it.");
    }
    Path folder =
        folder(dataDirectory.resolve("providers"), source, selection.version(), Platform.current());
    if (!Files.isDirectory(folder)) {
      throw needsInit(
          source,
          "The lock file selects " + selection.version() + ", which is not in this folder.");
    }
    try {
      if (!selection.hashes().isEmpty() && !selection.hashes().contains(hashes.ofFolder(folder))) {
        throw new DiagnosticException(
            "Provider " + source.display() + " does not match the lock file",
            "The files in "
                + folder
                + " have none of the recorded checksums, so loam will not run them. Remove that"
                + " folder and run \"loam init\".");
      }
      return new Installed(executable(folder, source), selection.version());
    } catch (IOException e) {
      throw needsInit(source, "Its files cannot be read: " + FileErrors.reason(e) + ".");
    }
  }

  /** The program in a folder that {@code dev_overrides} names. It has no version. */
  public static Installed overridden(Path folder, ProviderSource source) {
    try {
      return new Installed(executable(folder, source), Version.parse("0.0.0"));
    } catch (IOException e) {
      throw new DiagnosticException(
          "Cannot use the development build of " + source.display(), FailureWords.sentence(e));
    }
  }

  public static Path executable(Path folder, ProviderSource source) throws IOException {
    String name = "terraform-provider-" + source.type();
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(entry -> {
            String file = entry.getFileName().toString();
            return (file.equals(name) || file.startsWith(name + "_") || file.startsWith(name + "."))
                && Files.isRegularFile(entry);
          })
          .sorted()
          .findFirst()
          .orElseThrow(() -> new IOException("the package has no program named " + name));
    }
  }

  /**
   * Throws unless the lock file selects a version that the configuration allows for each provider
   * that {@code needsLock}.
   */
  public void checkLocked(Configuration configuration, Predicate<ProviderSource> needsLock) {
    Diagnostics problems = new Diagnostics();
    for (ModuleConfig module : configuration.modules().values()) {
      for (ProviderRequirement requirement : module.requirements().values()) {
        ProviderSource source = requirement.source();
        if (source.isBuiltIn() || !needsLock.test(source)) {
          continue;
        }
        LockFile.Selection selection = lock.providers().get(source);
        if (selection == null) {
          problems.addAll(
              needsInit(source, "The lock file selects no version of it.").diagnostics());
        } else if (!VersionConstraint.parseAll(requirement.constraints())
            .allows(selection.version())) {
          problems.error(
              "Locked version of " + source.display() + " is not allowed",
              "The lock file selects %s, and the configuration asks for %s. Run \"loam init -upgrade\"."
                  .formatted(selection.version(), String.join(", ", requirement.constraints())),
              requirement.range());
        }
      }
    }
    problems.throwIfErrors();
  }

  private static DiagnosticException needsInit(ProviderSource source, String reason) {
    return new DiagnosticException(
        "Provider " + source.display() + " is not installed", reason + " Run \"loam init\".");
  }
}
