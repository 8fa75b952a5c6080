package dev.loam.engine.eval;

import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.syntax.Expression;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.convert.Conversions;

/** The value of an argument that steers the plan itself, such as {@code count}. */
record MetaArgument(String name, Expression expression, Scope scope, Value value) {
  static MetaArgument of(
      String name, Expression expression, Frame frame, StrictEvaluator evaluation) {
    return new MetaArgument(
        name, expression, frame.scope(), evaluation.evaluate(expression, frame.scope()));
  }

  /** The value must be known. It decides what the plan does, and so must be no secret. */
  boolean toBoolean() {
    String problem;
    try {
      if (!value.isNull() && !value.containsMarks()) {
        return Conversions.convert(value, Type.BOOL).asBoolean();
      }
      problem =
          value.isNull()
              ? "it is null"
              : "it is sensitive or ephemeral, and the plan would give it away";
    } catch (ValueException e) {
      problem = e.getMessage();
    }
    throw invalid("It must be true or false: " + problem + ".");
  }

  DiagnosticException invalid(String detail) {
    return new DiagnosticException(
        Diagnostic.error("Invalid " + name, detail, expression.range())
            .withFacts(Evaluator.facts(expression, scope)));
  }
}
