package dev.loam.config.variables;

import dev.loam.hcl.syntax.Expression;

/** A value given for a root variable, before its declaration says how to read it. */
public sealed interface RawVariable {
  /** Where it was set, in words that can follow "set". */
  String origin();

  /** Text, which is a string or an expression according to the variable's type. */
  record Text(String text, Source source) implements RawVariable {
    @Override
    public String origin() {
      return switch (source) {
        case ARGUMENT -> "by -var";
        case ENVIRONMENT -> "by a TF_VAR_ environment variable";
        case PROMPT -> "at the prompt";
      };
    }
  }

  /** Where text comes from. */
  enum Source {
    ARGUMENT,
    ENVIRONMENT,
    PROMPT
  }

  /** An argument in a variable file. */
  record Written(Expression expression) implements RawVariable {
    @Override
    public String origin() {
      return "in " + expression.range().file().name();
    }
  }
}
