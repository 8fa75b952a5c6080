package dev.loam.config.variables;

/** A command-line flag that sets variables. */
public sealed interface VariableArgument {
  /** {@code -var NAME=VALUE} */
  record Assignment(String text) implements VariableArgument {}

  /** {@code -var-file PATH} */
  record File(String path) implements VariableArgument {}
}
