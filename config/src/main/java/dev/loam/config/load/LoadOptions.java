package dev.loam.config.load;

import dev.loam.config.variables.RawVariable;
import dev.loam.hcl.eval.FunctionTable;
import java.util.Map;

/**
 * What loading a configuration needs.
 *
 * @param defaultRegistry the host of providers whose source names none
 * @param rootVariables used only for {@code const} variables
 * @param functions for the expressions of module sources and versions
 */
public record LoadOptions(
    ConfigFiles files,
    String rootDirectory,
    ModuleFinder modules,
    String defaultRegistry,
    Map<String, RawVariable> rootVariables,
    FunctionTable functions) {}
