package dev.loam.hcl.eval;

import dev.loam.hcl.syntax.Expression;
import dev.loam.values.Marks;
import dev.loam.values.Quoting;
import dev.loam.values.Refinement;
import dev.loam.values.Refinement.Bound;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.convert.Conversions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates conditionals. Both results decide the type, but only the chosen one's failures count.
 */
final class Conditionals {
  private Conditionals() {}

  static Value choose(Evaluation evaluation, Expression.Conditional conditional, Scope scope) {
    Value given = evaluation.value(conditional.condition(), scope);
    Value condition =
        given.isKnown()
            ? evaluation.require(given, Type.BOOL, "condition", conditional.condition(), scope)
            : given;
    Value decision = condition == null ? Value.DYNAMIC : condition.unmarked();
    Value whenTrue = result(evaluation, conditional.whenTrue(), scope, decision.equals(Value.TRUE));
    Value whenFalse =
        result(evaluation, conditional.whenFalse(), scope, decision.equals(Value.FALSE));
    Type type = commonType(whenTrue, whenFalse);
    if (type == null) {
      return evaluation.fail(
          "Conditional results of different types",
          () ->
              "Both results must convert to one type, but "
                  + difference(whenTrue, whenFalse, scope)
                  + ".",
          conditional.whenTrue().range().to(conditional.whenFalse().range()),
          conditional,
          scope);
    }
    Marks marks = given.marks().union(whenTrue.marks()).union(whenFalse.marks());
    if (!decision.isKnown()) {
      return either(whenTrue.unmarked(), whenFalse.unmarked(), type).withMarks(marks);
    }
    try {
      return Conversions.convert(decision.asBoolean() ? whenTrue : whenFalse, type)
          .withMarks(marks);
    } catch (ValueException e) {
      evaluation.fail(
          "Conditional results of different types",
          "This result does not convert to the type that both share: " + e.getMessage() + ".",
          decision.asBoolean() ? conditional.whenTrue() : conditional.whenFalse(),
          scope);
      return Value.unknown(type);
    }
  }

  private static Value result(
      Evaluation evaluation, Expression expression, Scope scope, boolean chosen) {
    int before = evaluation.failureCount();
    Value value = evaluation.value(expression, scope);
    if (!chosen) {
      evaluation.forget(before, evaluation.failureCount());
    }
    return value;
  }

  private static @Nullable Type commonType(Value a, Value b) {
    if (a.equals(Value.NULL) || a.type().equals(b.type())) {
      return b.type();
    }
    if (b.equals(Value.NULL)) {
      return a.type();
    }
    return a.type().equals(Type.ANY) || b.type().equals(Type.ANY)
        ? Type.ANY
        : Conversions.unify(List.of(a.type(), b.type()));
  }

  /** An unknown with the facts that hold for both results. */
  private static Value either(Value first, Value second, Type type) {
    if (first.isNull() && second.isNull()) {
      return Value.nullOf(type);
    }
    Refinement a = Refinement.of(first);
    Refinement b = Refinement.of(second);
    boolean notNull = a.notNull() && b.notNull();
    if (!first.type().equals(second.type())) {
      return Value.unknown(type, Refinement.NONE.withNotNull(notNull));
    }
    return Value.unknown(
        type,
        new Refinement(
            notNull,
            "",
            outer(a.lower(), b.lower(), -1),
            outer(a.upper(), b.upper(), 1),
            Math.min(a.minLength(), b.minLength()),
            Math.max(a.maxLength(), b.maxLength())));
  }

  private static @Nullable Bound outer(@Nullable Bound a, @Nullable Bound b, int direction) {
    if (a == null || b == null) {
      return null;
    }
    int order = Integer.signum(a.value().compareTo(b.value())) * direction;
    return order > 0 || (order == 0 && a.inclusive()) ? a : b;
  }

  /** Attribute names may be secret too, so a marked value is described only by its kind. */
  private static String difference(Value a, Value b, Scope scope) {
    boolean secret = scope.hidesValues() || a.containsMarks() || b.containsMarks();
    return difference(a.type(), b.type(), "", !secret);
  }

  private static String difference(Type a, Type b, String path, boolean descend) {
    String place = path.isEmpty() ? "" : "at " + path + " ";
    if (descend && a instanceof Type.ObjectType first && b instanceof Type.ObjectType second) {
      for (Type.ObjectType object : List.of(first, second)) {
        for (String name : object.attributes().keySet()) {
          Type inFirst = first.attributes().get(name);
          Type inSecond = second.attributes().get(name);
          if (inFirst == null || inSecond == null) {
            return place
                + "only the "
                + (inFirst != null)
                + " result has the attribute "
                + Quoting.SOURCE.quote(name);
          }
          if (Conversions.unify(List.of(inFirst, inSecond)) == null) {
            return difference(inFirst, inSecond, path + "." + name, true);
          }
        }
      }
    }
    if (a instanceof Type.TupleType(List<Type> first)
        && b instanceof Type.TupleType(List<Type> second)) {
      if (first.size() != second.size()) {
        return place
            + "the tuples have "
            + first.size()
            + " and "
            + second.size()
            + " elements, which share no type";
      }
      for (int i = 0; i < first.size(); i++) {
        if (Conversions.unify(List.of(first.get(i), second.get(i))) == null) {
          return difference(first.get(i), second.get(i), path + "[" + i + "]", descend);
        }
      }
    }
    return place
        + "the true result is "
        + Facts.kind(a)
        + " and the false result is "
        + Facts.kind(b);
  }
}
