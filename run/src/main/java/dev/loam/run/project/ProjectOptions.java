package dev.loam.run.project;

import dev.loam.config.variables.VariableArgument;
import dev.loam.storage.local.LocalBackend;
import java.time.Duration;
import java.util.List;

/**
 * What the user chose for any work on a project.
 *
 * @param mayAsk whether a missing variable may be asked for
 */
public record ProjectOptions(
    List<VariableArgument> variables,
    boolean mayAsk,
    int parallelism,
    boolean pipelined,
    Locking locking,
    LocalBackend.Overrides stateFiles) {
  public record Locking(boolean enabled, Duration timeout) {}

  public ProjectOptions withVariables(List<VariableArgument> others) {
    return new ProjectOptions(others, mayAsk, parallelism, pipelined, locking, stateFiles);
  }
}
