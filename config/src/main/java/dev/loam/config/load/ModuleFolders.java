package dev.loam.config.load;

import dev.loam.config.blocks.WrittenModule;
import dev.loam.config.tree.Dialect;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.values.NameMap;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads module folders, each once however many calls lead to it. */
final class ModuleFolders {
  private static final Pattern FILE =
      Pattern.compile("^([^.].*)\\.(tf|tofu)(\\.json|)\\z", Pattern.DOTALL);

  private static final Pattern QUERY_FILE =
      Pattern.compile("[^.].*\\.tfquery\\.(hcl|json)", Pattern.DOTALL);

  private final LoadOptions options;
  private boolean querying;
  private final Dialects dialects;
  private final Diagnostics diagnostics;
  private final Map<String, WrittenModule> modules = new HashMap<>();
  private final List<SourceFile> files = new ArrayList<>();

  ModuleFolders(LoadOptions options, Dialects dialects, Diagnostics diagnostics) {
    this.dialects = dialects;
    this.options = options;
    this.diagnostics = diagnostics;
  }

  /** Whether a file of this plain name can be part of its folder's module. */
  static boolean isConfiguration(String name) {
    return FILE.matcher(name).matches();
  }

  /** Has the root module take in its folder's query files. */
  void includeQueries() {
    querying = true;
  }

  WrittenModule root() {
    return modules.computeIfAbsent(options.rootDirectory(), directory -> read(directory, null));
  }

  /** A folder that cannot be listed is reported at the call that names it. */
  WrittenModule called(String directory, Range call) {

    return modules.computeIfAbsent(directory, _ -> read(directory, call));
  }

  List<SourceFile> files() {
    return List.copyOf(files);
  }

  private WrittenModule read(String directory, @Nullable Range call) {
    Diagnostics reading = new Diagnostics();
    List<SourceFile> ordinary = new ArrayList<>();
    List<SourceFile> overrides = new ArrayList<>();
    List<SourceFile> queries = new ArrayList<>();
    Dialect dialect = Dialect.TERRAFORM;
    try {
      List<String> names =
          options.files().list(directory).stream()
              .filter(ModuleFolders::isConfiguration)
              .sorted(NameMap.ORDER)
              .toList();
      Dialects.Reading chosen = dialects.read(directory, names, call == null);
      dialect = chosen.dialect();
      for (String name : chosen.names()) {
        String path = Path.of(directory, name).normalize().toString();
        if (options.files().read(path, reading) instanceof SourceFile file) {
          String stem = FILE.matcher(name).replaceFirst("$1");
          (stem.equals("override") || stem.endsWith("_override") ? overrides : ordinary).add(file);
          files.add(file);
        }
      }
      if (querying && call == null) {
        options.files().list(directory).stream()
            .filter(QUERY_FILE.asMatchPredicate())
            .sorted(NameMap.ORDER)
            .flatMap(name ->
                Stream.ofNullable(
                    options.files().read(Path.of(directory, name).normalize().toString(), reading)))
            .forEach(queries::add);
      }
    } catch (DiagnosticException e) {
      e.diagnostics().forEach(error -> reading.add(error.withRange(call)));
    }
    diagnostics.addAll(reading.list());
    WrittenModule module =
        WrittenModule.read(
            directory,
            ordinary,
            overrides,
            queries,
            options.defaultRegistry(),
            dialect,
            diagnostics);
    if (reading.hasErrors()) {
      return new WrittenModule(module.content(), module.calls(), module.providers(), false);
    }
    if (module.sound()) {
      new ProviderKeyChecks(module, diagnostics).run();
    }
    return module;
  }
}
