package dev.loam.hcl.eval;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expression.*;
import dev.loam.hcl.syntax.FunctionCall;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.Values;
import dev.loam.values.codec.Json;
import dev.loam.values.convert.Conversions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One walk over an expression. A part that fails records why and gives an unknown, so the walk goes
 * on; a conditional or a logical operator may take the failures of an operand back.
 */
final class Evaluation {
  /** A loop may fail at one place for every element. */
  private static final int REPORTS_PER_PLACE = 5;

  /** Described only if it is reported: most failures end in {@code try} or in an unused branch. */
  record Failure(Range range, Supplier<Diagnostic> description) {}

  private final List<Failure> failures = new ArrayList<>();

  Value value(Expression expression, Scope scope) {
    Value value = compute(expression, scope);
    return Values.depth(value) <= Json.MAX_DEPTH
        ? value
        : fail(
            "Value is nested too deeply",
            () ->
                "Collections and structures may lie at most "
                    + Json.MAX_DEPTH
                    + " levels deep within each other, and this value has more.",
            expression.range(),
            null,
            scope);
  }

  private Value compute(Expression expression, Scope scope) {
    return switch (expression) {
      case Reference reference -> Accesses.reference(this, reference, scope);
      case Literal literal -> literal.value();
      case FunctionCall call -> Calls.call(this, call, scope);
      case Template template -> Templates.template(this, template, scope);
      case Access access -> Accesses.access(this, access, scope);
      case Operation operation -> Operations.binary(this, operation, scope);
      case Conditional conditional -> Conditionals.choose(this, conditional, scope);
      case ObjectConstructor object -> Constructors.object(this, object, scope);
      case TupleConstructor tuple -> Constructors.tuple(this, tuple, scope);
      case For loop -> new Loop(this, loop, scope).run();
      case Unary unary -> Operations.unary(this, unary, scope);
      case Parenthesized parenthesized -> value(parenthesized.inner(), scope);
      case Interpolation interpolation -> value(interpolation.inner(), scope);
      case TemplateFor directive -> Templates.repeat(this, directive, scope);
      case JsonString string -> Templates.json(this, string, scope);
      case JsonObject object -> Constructors.jsonObject(this, object, scope);
      case Invalid _ -> Value.DYNAMIC;
    };
  }

  /** The value as a primitive type, or null after recording that it is null or does not convert. */
  @Nullable Value require(Value value, Type type, String role, Expression source, Scope scope) {
    if (value.isNull()) {
      fail(
          "Invalid " + role,
          "The " + role + " is null, but must be a " + type + ".",
          source,
          scope);
      return null;
    }
    return convert(value, type, role, source, scope);
  }

  /** As {@link #require}, but lets a null through. */
  @Nullable Value convert(Value value, Type type, String role, Expression source, Scope scope) {
    if (type.equals(value.type())) {
      return value;
    }
    try {
      return Conversions.convert(value, type);
    } catch (ValueException e) {
      fail(
          "Invalid " + role,
          "The " + role + " is unsuitable: " + e.getMessage() + ".",
          source,
          scope);
      return null;
    }
  }

  Value fail(String summary, String detail, Expression culprit, Scope scope) {
    return fail(summary, () -> detail, culprit.range(), culprit, scope);
  }

  /** Records a failure, with facts about what {@code involved} refers to, and gives an unknown. */
  Value fail(
      String summary,
      Supplier<String> detail,
      Range range,
      @Nullable Expression involved,
      Scope scope) {
    failures.add(
        new Failure(
            range,
            () ->
                Diagnostic.error(summary, detail.get(), range)
                    .withFacts(involved == null ? List.of() : Facts.about(involved, scope))));
    return Value.DYNAMIC;
  }

  int failureCount() {
    return failures.size();
  }

  /** Takes back the failures from one count up to another. */
  void forget(int from, int to) {
    if (from < to) {
      failures.subList(from, to).clear();
    }
  }

  /** Reports the failures, and says whether there were any. */
  boolean report(Diagnostics diagnostics) {
    if (failures.isEmpty()) {
      return false;
    }
    Map<Range, Integer> counts = new HashMap<>();
    for (Failure failure : failures) {
      if (counts.merge(failure.range(), 1, Integer::sum) <= REPORTS_PER_PLACE) {
        diagnostics.add(failure.description().get());
      }
    }
    return true;
  }
}
