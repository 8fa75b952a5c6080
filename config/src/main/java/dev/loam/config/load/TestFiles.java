package dev.loam.config.load;

import dev.loam.config.blocks.TestFileBlocks;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.TestFile;
import dev.loam.config.tree.TestRun;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.model.address.ModulePath;
import dev.loam.values.NameMap;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds test files, and the modules that their runs name. */
public final class TestFiles {
  private static final String ENDING = "\\.(tf|tofu)test\\.(hcl|json)$";

  private TestFiles() {}

  /** Those in the given folders, in order of name. */
  public static List<TestFile> load(
      ConfigFiles files, List<String> directories, Diagnostics diagnostics) {
    return directories.stream()
        .flatMap(directory -> read(files, directory, ENDING, diagnostics).stream())
        .distinct()
        .sorted(Comparator.comparing(SourceFile::name, NameMap.ORDER))
        .map(file ->
            TestFileBlocks.read(
                file, (folder, range) -> mockFiles(files, folder, range, diagnostics), diagnostics))
        .toList();
  }

  /** How to load the module that a run tests. Null if it was reported, or is not installed yet. */
  public static @Nullable LoadOptions optionsFor(
      LoadOptions root, TestFile file, TestRun run, Diagnostics diagnostics) {
    if (run.module() == null) {
      return root;
    }
    // Installed modules are recorded under the key that Terraform gives them.
    ModulePath base = ModulePath.ROOT.child(label(file) + "." + run.name());
    String directory = root.modules().directory(base, run.module(), ".", diagnostics);
    ModuleFinder within =
        (path, call, caller, found) ->
            root.modules()
                .directory(
                    new ModulePath(
                        Stream.concat(base.calls().stream(), path.calls().stream()).toList()),
                    call,
                    caller,
                    found);
    return directory == null
        ? null
        : new LoadOptions(
            root.files(),
            directory,
            within,
            root.defaultRegistry(),
            root.dialect(),
            root.early(),
            true);
  }

  /**
   * The modules that the file's runs name, by run, without the checks that matter only to a run.
   */
  public static Map<String, Configuration> modules(
      LoadOptions root, TestFile file, Diagnostics diagnostics) {
    Map<String, Configuration> modules = new LinkedHashMap<>();
    for (TestRun run : file.runs()) {
      if (run.module() != null
          && optionsFor(root, file, run, diagnostics) instanceof LoadOptions options) {
        modules.put(run.name(), ConfigLoader.loadForInstall(options, diagnostics));
      }
    }
    return modules;
  }

  /** Such as {@code test.tests.main} for {@code tests/main.tftest.hcl}. */
  public static String label(TestFile file) {
    return "test." + file.name().replaceFirst(ENDING, "").replace('/', '.');
  }

  private static List<SourceFile> mockFiles(
      ConfigFiles files, String folder, Range range, Diagnostics diagnostics) {
    try {
      return read(files, folder, "\\.tfmock\\.(hcl|json)$", diagnostics);
    } catch (DiagnosticException e) {
      diagnostics.error("Cannot read the mock data", e.diagnostics().getFirst().detail(), range);
      return List.of();
    }
  }

  private static List<SourceFile> read(
      ConfigFiles files, String directory, String ending, Diagnostics diagnostics) {
    List<String> names = files.list(directory);
    return names.stream()
        .filter(name -> name.matches("[^.].*" + ending))
        // As in OpenTofu, a .tofutest file hides the .tftest file of the same name.
        .filter(name ->
            !name.contains(".tftest.") || !names.contains(name.replace(".tftest.", ".tofutest.")))
        .sorted(NameMap.ORDER)
        .flatMap(name ->
            Stream.ofNullable(
                files.read(Path.of(directory, name).normalize().toString(), diagnostics)))
        .toList();
  }
}
