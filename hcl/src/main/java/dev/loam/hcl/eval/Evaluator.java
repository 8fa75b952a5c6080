package dev.loam.hcl.eval;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Expression;
import dev.loam.values.Internal;
import dev.loam.values.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates expressions. */
public final class Evaluator {
  private Evaluator() {}

  /** The expression's value; after an error, an unknown. */
  public static Value evaluate(Expression expression, Scope scope, Diagnostics diagnostics) {
    Evaluation evaluation = new Evaluation();
    Value value = evaluation.value(expression, scope);
    return evaluation.report(diagnostics) ? Value.DYNAMIC : value;
  }

  /**
   * The expression's value, or null if it has an error. No work goes into describing that error.
   */
  public static @Nullable Value attempt(Expression expression, Scope scope) {
    Evaluation evaluation = new Evaluation();
    Value value = evaluation.value(expression, scope);
    return evaluation.failureCount() > 0 ? null : value;
  }

  /** What can safely be said of the values that an expression refers to. */
  @Internal
  public static List<Diagnostic.Fact> facts(Expression expression, Scope scope) {
    return Facts.about(expression, scope);
  }
}
