package dev.loam.install.module;

import dev.loam.config.load.ModuleFinder;
import dev.loam.config.tree.ModuleCall;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ProviderSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the modules that {@code init} installed, and reports those that need it again. */
public final class InstalledModules implements ModuleFinder {
  private final Path workingDirectory;
  private final Path dataDirectory;
  private @Nullable Map<String, Manifest.Entry> entries;

  public InstalledModules(Path workingDirectory, Path dataDirectory) {
    this.workingDirectory = workingDirectory;
    this.dataDirectory = dataDirectory;
  }

  @Override
  public @Nullable String directory(
      ModulePath path, ModuleCall call, String callerDirectory, Diagnostics diagnostics) {
    if (entries == null) {
      entries = Manifest.read(dataDirectory);
    }
    Range place = call.sourceRange();
    try {
      ModuleSource source = ModuleSource.parse(call.source(), ProviderSource.TERRAFORM_REGISTRY);
      Manifest.Entry entry = entries.get(Manifest.key(path));
      if (entry == null || !Files.isDirectory(workingDirectory.resolve(entry.directory()))) {
        place = call.range();
        throw needsInit("Module is not installed", "Its files are not known in this folder.");
      }
      if (!entry.isFrom(source)) {
        throw needsInit(
            "Module source has changed", "The installed module came from another source.");
      }
      if (!entry.satisfies(call.version())) {
        throw needsInit(
            "Module version has changed",
            "The installed module does not match \"" + call.version() + "\".");
      }
      return entry.directory();
    } catch (DiagnosticException e) {
      diagnostics.add(e.diagnostics().getFirst().withRange(place));
      return null;
    }
  }

  private static DiagnosticException needsInit(String summary, String reason) {
    return new DiagnosticException(summary, reason + " Run \"loam init\".");
  }
}
