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
 * @param dialect absent to tell it from the text
 * @param early what module sources, the backend and encryption may use
 */
public record LoadOptions(
    ConfigFiles files,
    String rootDirectory,
    ModuleFinder modules,
    String defaultRegistry,
    @Nullable Dialect dialect,
    Early early) {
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
