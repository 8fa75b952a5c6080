package dev.loam.install.module;

import static java.util.Objects.requireNonNullElse;

import dev.loam.config.load.ModuleFinder;
import dev.loam.config.tree.ModuleCall;
import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.install.site.FailureWords;
import dev.loam.install.site.Parallel;
import dev.loam.install.site.Site;
import dev.loam.model.Phrase;
import dev.loam.model.address.ModulePath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Installs a tree of modules in waves: each load of the configuration finds the calls whose
 * packages are missing, and those are fetched together.
 */
public final class ModuleInstaller {
  private record Missing(String key, ModuleSource source, ModuleCall call) {}

  private final Site site;
  private final ModuleFetcher fetcher;
  private final String defaultRegistry;
  private final boolean upgrade;
  private final NavigableMap<String, Manifest.Entry> entries;
  private final Set<String> fetched = new HashSet<>();
  private final Map<String, String> packageOf = new HashMap<>();
  private final List<Missing> missing = new ArrayList<>();

  public ModuleInstaller(
      Site site, ModuleFetcher fetcher, String defaultRegistry, boolean upgrade) {
    this.site = site;
    this.fetcher = fetcher;
    this.defaultRegistry = defaultRegistry;
    this.upgrade = upgrade;
    entries = Manifest.read(site.dataDirectory());
  }

  /**
   * {@code load} loads with the finder it is given, and throws at an error. Gives its last result.
   */
  public <T> T install(Function<ModuleFinder, T> load) {
    Map<String, Manifest.Entry> before = new TreeMap<>(entries);
    try {
      while (true) {
        missing.clear();
        T loaded = load.apply(this::find);
        if (missing.isEmpty()) {
          return loaded;
        }
        Parallel.forEach(
            missing,
            this::fetch,
            (module, entry) -> {
              fetched.add(module.key());
              record(module.key(), entry);
            });
      }
    } finally {
      if (!entries.equals(before)) {
        entries.put("", new Manifest.Entry("", "", "."));
        Manifest.write(site.dataDirectory(), entries);
      }
    }
  }

  private @Nullable String find(
      ModulePath path, ModuleCall call, String callerDirectory, Diagnostics diagnostics) {
    String key = Manifest.key(path);
    try {
      ModuleSource source = ModuleSource.parse(call.source(), defaultRegistry);
      if (source instanceof ModuleSource.Local) {
        return local(path, source, ModuleFinder.localDirectory(call.source(), callerDirectory));
      }
      if (call.version() != null && source instanceof ModuleSource.Remote) {
        throw new DiagnosticException(
            "Version for a module outside a registry",
            "Only modules from a registry have versions. For git, add ?ref=TAG to the source"
                + " instead.");
      }
      packageOf.put(key, folder(key));
      Manifest.Entry entry = entries.get(key);
      if (entry != null
          && (fetched.contains(key)
              || (!upgrade
                  && entry.isFrom(source)
                  && entry.satisfies(call.version())
                  && Files.isDirectory(site.resolve(entry.directory()))))) {
        return entry.directory();
      }
      missing.add(new Missing(key, source, call));
    } catch (DiagnosticException e) {
      diagnostics.add(e.diagnostics().getFirst().withRange(call.sourceRange()));
    }
    return null;
  }

  private String local(ModulePath path, ModuleSource source, String directory) {
    String key = Manifest.key(path);
    if (packageOf.get(Manifest.key(path.parent())) instanceof String enclosing) {
      packageOf.put(key, enclosing);
      if (!Path.of(directory).startsWith(enclosing)) {
        throw new DiagnosticException(
            "Module path leaves its package",
            "A module that was fetched can call by path only modules of the same package. To use"
                + " more of a package, put // in its source before the module's folder.");
      }
    }
    if (!Files.isDirectory(site.resolve(directory))) {
      throw new DiagnosticException(
          "Module folder not found", "There is no folder " + Literals.quote(directory) + ".");
    }
    Manifest.Entry entry = new Manifest.Entry(source.toString(), "", directory);
    if (!entry.equals(entries.get(key))) {
      record(key, entry);
    }
    return directory;
  }

  /** What the module called before says nothing about what it calls now. */
  private void record(String key, Manifest.Entry entry) {
    entries.subMap(key + ".", key + "/").clear();
    entries.put(key, entry);
    site.progress().accept("- " + key + " in " + entry.directory());
  }

  private Manifest.Entry fetch(Missing module) {
    String folder = folder(module.key());
    try {
      ModuleFetcher.Fetched result =
          fetcher.fetch(module.source(), module.call().version(), site.resolve(folder));
      return new Manifest.Entry(
          module.source().toString(),
          result.version(),
          Path.of(folder, result.subdirectory()).toString());
    } catch (DiagnosticException e) {
      throw new DiagnosticException(e.diagnostics().getFirst().withRange(module.call().range()));
    } catch (IOException e) {
      throw new DiagnosticException(
          Diagnostic.error(
              Phrase.MODULE_DOWNLOAD + " \"" + module.key() + "\"",
              FailureWords.sentence(e),
              module.call().range()));
    }
  }

  /** Spelt as {@code path.module} will give it. */
  private String folder(String key) {
    return Path.of(requireNonNullElse(site.variable("TF_DATA_DIR"), ".terraform"), "modules", key)
        .normalize()
        .toString();
  }
}
