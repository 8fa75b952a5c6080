package dev.loam.config.load;

import dev.loam.config.blocks.WrittenModule;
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
import org.jspecify.annotations.Nullable;

/** Reads module folders, each once however many calls lead to it. */
final class Folders {
  private final LoadOptions options;
  private final Diagnostics diagnostics;
  private final Map<String, WrittenModule> modules = new HashMap<>();
  private final List<SourceFile> files = new ArrayList<>();

  Folders(LoadOptions options, Diagnostics diagnostics) {
    this.options = options;
    this.diagnostics = diagnostics;
  }

  /** Whether a file of this plain name is part of its folder's module. */
  static boolean isConfiguration(String name) {
    return !name.startsWith(".") && (name.endsWith(".tf") || name.endsWith(".tf.json"));
  }

  private static boolean isOverride(String name) {
    String stem = name.substring(0, name.lastIndexOf(".tf"));
    return stem.equals("override") || stem.endsWith("_override");
  }

  /** A folder that cannot be listed is reported at the call that names it, if there is one. */
  WrittenModule module(String directory, @Nullable Range call) {
    return modules.computeIfAbsent(directory, _ -> read(directory, call));
  }

  List<SourceFile> files() {
    return List.copyOf(files);
  }

  private WrittenModule read(String directory, @Nullable Range call) {
    Diagnostics reading = new Diagnostics();
    List<SourceFile> ordinary = new ArrayList<>();
    List<SourceFile> overrides = new ArrayList<>();
    try {
      for (String name : options.files().list(directory).stream().sorted(NameMap.ORDER).toList()) {
        SourceFile file =
            isConfiguration(name)
                ? options.files().read(Path.of(directory, name).normalize().toString(), reading)
                : null;
        if (file != null) {
          (isOverride(name) ? overrides : ordinary).add(file);
          files.add(file);
        } else if (call == null && (name.endsWith(".tofu") || name.endsWith(".tofu.json"))) {
          reading.warning(
              "File is ignored",
              "Like Terraform, loam does not read " + name + ". Only OpenTofu does.",
              null);
        }
      }
    } catch (DiagnosticException e) {
      e.diagnostics().forEach(error -> reading.add(error.withRange(call)));
    }
    diagnostics.addAll(reading.list());
    WrittenModule module =
        WrittenModule.read(directory, ordinary, overrides, options.defaultRegistry(), diagnostics);
    return reading.hasErrors()
        ? new WrittenModule(module.content(), module.calls(), module.providers(), false)
        : module;
  }
}
