package dev.loam.functions;

import static dev.loam.functions.Definitions.ANY_LIST;
import static dev.loam.functions.Definitions.anything;
import static dev.loam.functions.Definitions.refusal;
import static dev.loam.functions.Definitions.undefined;

import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.FunctionException;
import dev.loam.hcl.eval.Parameter;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.eval.TypeConstraint;
import dev.loam.hcl.eval.TypeExpressions;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Expression;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.convert.Conversions;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Explicit conversions, and the functions that catch errors. */
final class TypeFunctions {
  private TypeFunctions() {}

  static Function create(String name) {
    return switch (name) {
      case "tobool" -> conversion("bool", Type.BOOL);
      case "tonumber" -> conversion("number", Type.NUMBER);
      case "tostring" -> conversion("string", Type.STRING);
      case "tolist" -> conversion("list", ANY_LIST);
      case "tomap" -> conversion("map", Type.map(Type.ANY));
      case "toset" -> conversion("set", Type.set(Type.ANY));
      case "convert" ->
          Function.builder("Converts a value to a type, written as for a variable.")
              .parameter(anything("value"))
              .parameter("type", Type.ANY)
              .buildSpecialForm(TypeFunctions::convert);
      case "can" ->
          Function.builder("Tells whether an expression can be evaluated without error.")
              .parameter("expression", Type.ANY)
              .returns(Type.BOOL)
              .buildSpecialForm(
                  (arguments, scope) -> can(Evaluator.attempt(arguments.getFirst(), scope)));
      case "try" ->
          Function.builder(
                  "Gives the value of the first expression that can be evaluated without error.")
              .variadic(Parameter.of("expressions", Type.ANY))
              .buildSpecialForm(TypeFunctions::firstSuccess);
      default -> throw undefined(name);
    };
  }

  private static Function conversion(String kind, Type type) {
    return Function.builder("Converts a value to a " + kind + ".")
        .parameter(anything("v"))
        .returns(type)
        .build((arguments, _) ->
            convertFirst(
                arguments.getFirst(),
                value -> {
                  Value converted = Conversions.convert(value, type);
                  // As in Terraform, an unknown keeps neither its element type nor its refinements.
                  return value.isKnown() ? converted : Value.unknown(type).withMarks(value.marks());
                }));
  }

  private static Value convertFirst(Value value, UnaryOperator<Value> conversion) {
    try {
      return conversion.apply(value);
    } catch (ValueException failure) {
      throw FunctionException.mindingMarks(0, failure.describe());
    }
  }

  private static Value convert(List<Expression> arguments, Scope scope) {
    Diagnostics diagnostics = new Diagnostics();
    Value value = Evaluator.evaluate(arguments.get(0), scope, diagnostics);
    CallFailures.blame(0, diagnostics);
    TypeConstraint constraint = TypeExpressions.parse(arguments.get(1), diagnostics);
    CallFailures.blame(1, diagnostics);
    Value converted =
        value.isKnown()
            ? convertFirst(value, constraint::apply).unmarkedDeep()
            : Value.unknown(constraint.type().withoutOptional());
    return converted.withMarks(value.deepMarks());
  }

  /** An expression with unknowns could still fail once they are known. */
  private static Value can(@Nullable Value result) {
    return result == null || result.isWhollyKnown()
        ? Value.of(result != null)
        : Value.unknown(Type.BOOL);
  }

  private static Value firstSuccess(List<Expression> arguments, Scope scope) {
    if (arguments.isEmpty()) {
      throw refusal("at least one expression is needed");
    }
    for (Expression argument : arguments) {
      Value result = Evaluator.attempt(argument, scope);
      if (result != null) {
        return result.isWhollyKnown() ? result : Value.DYNAMIC;
      }
    }
    Diagnostics diagnostics = new Diagnostics();
    for (Expression argument : arguments) {
      Evaluator.evaluate(argument, scope, diagnostics);
    }
    throw new FunctionException("every expression failed" + CallFailures.list(diagnostics));
  }
}
