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
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads module folders, each once however many calls lead to it. */
final class Folders {
  private static final Pattern FILE =
      Pattern.compile("([^.].*)\\.(tf|tofu)(\\.json|)", Pattern.DOTALL);

  private final LoadOptions options;
  private final Diagnostics diagnostics;
  private final Map<String, WrittenModule> modules = new HashMap<>();
  private final List<SourceFile> files = new ArrayList<>();
  private final List<String> hidden = new ArrayList<>();

  Folders(LoadOptions options, Diagnostics diagnostics) {
    this.options = options;
    this.diagnostics = diagnostics;
  }

  /** Whether a file of this plain name can be part of its folder's module. */
  static boolean isConfiguration(String name) {
    return FILE.matcher(name).matches();
  }

  WrittenModule root() {
    return modules.computeIfAbsent(
        options.rootDirectory(), directory -> read(directory, options.dialect(), null));
  }

  /** A folder that cannot be listed is reported at the call that names it. */
  WrittenModule called(String directory, Range call) {
    Dialect root = root().dialect();
    return modules.computeIfAbsent(directory, _ -> read(directory, root, call));
  }

  List<SourceFile> files() {
    return List.copyOf(files);
  }

  /** The files that were passed over for a .tofu file of the same name. */
  List<String> hidden() {
    return List.copyOf(hidden);
  }

  private WrittenModule read(String directory, @Nullable Dialect known, @Nullable Range call) {
    int firstFile = files.size();
    Diagnostics reading = new Diagnostics();
    List<SourceFile> ordinary = new ArrayList<>();
    List<SourceFile> overrides = new ArrayList<>();
    try {
      SortedSet<String> names = new TreeSet<>(NameMap.ORDER);
      names.addAll(options.files().list(directory));
      if (options.dialect() == Dialect.TERRAFORM) {
        names.removeIf(Dialect::isOpenTofuFile);
      }
      for (String name : names) {
        Matcher parts = FILE.matcher(name);
        if (!parts.matches()) {
          continue;
        }
        String stem = parts.group(1);
        String path = Path.of(directory, name).normalize().toString();
        if (parts.group(2).equals("tf") && names.contains(stem + ".tofu" + parts.group(3))) {
          hidden.add(path);
        } else if (options.files().read(path, reading) instanceof SourceFile file) {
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
            directory,
            ordinary,
            overrides,
            options.defaultRegistry(),
            known == Dialect.OPENTOFU
                ? known
                : Dialects.ofFiles(files.subList(firstFile, files.size())),
            diagnostics);
    if (reading.hasErrors()) {
      return new WrittenModule(
          module.content(), module.calls(), module.providers(), module.dialect(), false);
    }
    if (module.sound()) {
      new ProviderKeyChecks(module, diagnostics).run();
    }
    return module;
  }
}
