package dev.loam.engine.eval;

import dev.loam.config.decode.BodyDecoder;
import dev.loam.engine.task.Supervisor;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.run.Secrets;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.Value;
import java.util.function.BiFunction;

/** Evaluates expressions and bodies. An error is thrown, so that it never passes for an unknown. */
public record StrictEvaluator(Supervisor supervisor, Secrets secrets) {
  public Value evaluate(Expression expression, Scope scope) {
    return checked(scope, (seen, found) -> Evaluator.evaluate(expression, seen, found));
  }

  public Value decode(Body body, ObjectSchema schema, Scope scope) {
    Value value = checked(scope, (seen, found) -> BodyDecoder.decode(body, schema, seen, found));
    secrets.add(value);
    return value;
  }

  private Value checked(Scope scope, BiFunction<Scope, Diagnostics, Value> work) {
    Diagnostics found = new Diagnostics();
    Value value = forgiving(scope, found, work);
    supervisor.accept(found.list());
    return value;
  }

  /**
   * A resource has the instances that exist or are planned. What fails only because the run leaves
   * out an instance that is configured is worked out again, with that instance unknown.
   */
  static Value forgiving(
      Scope scope, Diagnostics diagnostics, BiFunction<Scope, Diagnostics, Value> work) {
    Diagnostics found = new Diagnostics();
    Value value = work.apply(scope, found);
    if (found.hasErrors() && scope instanceof ModuleScope module) {
      return work.apply(module.withConfiguredInstances(), diagnostics);
    }
    diagnostics.addAll(found.list());
    return value;
  }
}
