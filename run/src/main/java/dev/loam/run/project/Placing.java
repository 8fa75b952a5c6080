package dev.loam.run.project;

import dev.loam.config.variables.VariableArgument;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an estate says of one of its roots, in place of what the folder would.
 *
 * @param backend the backend's type, for a configuration without a block
 * @param variables these go before any from the command line
 */
public record Placing(
    Path dataDirectory,
    @Nullable String workspace,
    @Nullable String backend,
    List<VariableArgument> variables) {}
