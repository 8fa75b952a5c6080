package dev.loam.config.load;

import dev.loam.config.tree.Dialect;
import dev.loam.config.tree.Variable;
import dev.loam.config.variables.RawVariable;
import dev.loam.hcl.eval.FunctionTable;
import dev.loam.model.address.ProviderSource;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What loading a configuration needs.
 *
 * @param defaultRegistry the host of providers whose source names none
 * @param dialect the one that the user chose, if any
 * @param early what module sources, the backend and encryption may use
 * @param namedByRun whether a test's run names the root module, and so gives its variables only
 *     later
 */
public record LoadOptions(
    ConfigFiles files,
    String rootDirectory,
    ModuleFinder modules,
    String defaultRegistry,
    @Nullable Dialect dialect,
    Early early,
    boolean namedByRun) {
  public LoadOptions(
      ConfigFiles files,
      String rootDirectory,
      ModuleFinder modules,
      String defaultRegistry,
      @Nullable Dialect dialect,
      Early early) {
    this(files, rootDirectory, modules, defaultRegistry, dialect, early, false);
  }

  /**
   * What is known before anything is planned.
   *
   * @param ask is given a root variable that is needed and has no value, and may supply one
   */
  public record Early(
      Map<String, RawVariable> rootVariables,
      FunctionTable functions,
      Supplier<String> workspace,
      Path currentDirectory,
      Function<Variable, @Nullable RawVariable> ask) {}

  /** For files that stand alone, outside any working folder. */
  public static LoadOptions of(ConfigFiles files, Map<String, RawVariable> variables) {
    return new LoadOptions(
        files,
        ".",
        ModuleFinder.LOCAL,
        ProviderSource.TERRAFORM_REGISTRY,
        null,
        new Early(variables, FunctionTable.EMPTY, () -> "default", Path.of("/"), _ -> null));
  }
}
