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
import org.jspecify.annotations.Nullable;

/** Reads module folders, each once however many calls lead to it. */
final class Folders {
  private static final Pattern FILE =
      Pattern.compile("^([^.].*)\\.(tf|tofu)(\\.json|)\\z", Pattern.DOTALL);

  private final LoadOptions options;
  private final Dialects dialects;
  private final Diagnostics diagnostics;
  private final Map<String, WrittenModule> modules = new HashMap<>();
  private final List<SourceFile> files = new ArrayList<>();

  Folders(LoadOptions options, Dialects dialects, Diagnostics diagnostics) {
    this.dialects = dialects;
    this.options = options;
    this.diagnostics = diagnostics;
  }

  /** Whether a file of this plain name can be part of its folder's module. */
  static boolean isConfiguration(String name) {
    return FILE.matcher(name).matches();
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
    Dialect dialect = Dialect.TERRAFORM;
    try {
      List<String> names =
          options.files().list(directory).stream()
              .filter(Folders::isConfiguration)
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
    } catch (DiagnosticException e) {
      e.diagnostics().forEach(error -> reading.add(error.withRange(call)));
    }
    diagnostics.addAll(reading.list());
    WrittenModule module =
        WrittenModule.read(
            directory, ordinary, overrides, options.defaultRegistry(), dialect, diagnostics);
    if (reading.hasErrors()) {
      return new WrittenModule(module.content(), module.calls(), module.providers(), false);
    }
    if (module.sound()) {
      new ProviderKeyChecks(module, diagnostics).run();
    }
    return module;
  }
}
