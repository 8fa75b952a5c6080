package dev.loam.config.variables;

import dev.loam.hcl.syntax.Expression;

/** A command-line flag that sets variables. */
public sealed interface VariableArgument {
  /** {@code -var NAME=VALUE} */
  record Assignment(String text) implements VariableArgument {}

  /** {@code -var-file PATH} */
  record File(String path) implements VariableArgument {}

  /** A value from an estate's manifest. */
  record Constant(String name, Expression value) implements VariableArgument {}
}
