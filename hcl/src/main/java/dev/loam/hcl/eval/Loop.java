package dev.loam.hcl.eval;

import dev.loam.hcl.syntax.Expression;
import dev.loam.values.MappingValue;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import dev.loam.values.Quoting;
import dev.loam.values.SetValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One evaluation of a {@code for} expression. */
final class Loop {
  private final Evaluation evaluation;
  private final Expression.For loop;
  private final Scope outer;
  private final List<Value> elements = new ArrayList<>();
  private final Map<String, List<Value>> groups = new LinkedHashMap<>();
  private Marks marks = Marks.NONE;
  private boolean known = true;

  Loop(Evaluation evaluation, Expression.For loop, Scope outer) {
    this.evaluation = evaluation;
    this.loop = loop;
    this.outer = outer;
  }

  Value run() {
    Value collection = evaluation.value(loop.collection(), outer);
    marks = collection.marks();
    if (collection.isNull() || collection.type() instanceof Type.Primitive) {
      String found = collection.isNull() ? "null" : Facts.kind(collection.type());
      return evaluation.fail(
          "Invalid collection",
          "A for loop needs a list, set, tuple, map or object, but this is " + found + ".",
          loop.collection(),
          outer);
    }
    if (collection.type().equals(Type.ANY) || !conditionIsPossible() || !collection.isKnown()) {
      return Value.DYNAMIC.withMarks(marks);
    }
    // The elements of a marked collection carry no marks of their own, but are just as secret.
    boolean hidden = marks != Marks.NONE || outer.hidesValues();
    boolean keyed = loop.keyName() != null;
    if (collection.unmarked() instanceof MappingValue mapping) {
      NameMap<Value> entries = mapping.entries();
      for (int i = 0; i < entries.size(); i++) {
        turn(
            new LoopScope(
                loop,
                keyed ? Value.of(entries.keyAt(i)) : Value.NULL,
                entries.valueAt(i),
                outer,
                hidden));
      }
    } else {
      boolean indexed = keyed && !(collection.unmarked() instanceof SetValue);
      long index = 0;
      for (Value element : collection.elements()) {
        turn(new LoopScope(loop, indexed ? Value.of(index++) : element, element, outer, hidden));
      }
    }
    return (known ? result() : Value.DYNAMIC).withMarks(marks);
  }

  /** A condition that fails whatever the element is an error even if there are no elements. */
  private boolean conditionIsPossible() {
    Expression condition = loop.condition();
    if (condition == null) {
      return true;
    }
    int before = evaluation.failureCount();
    Scope scope = new LoopScope(loop, Value.DYNAMIC, Value.DYNAMIC, outer, outer.hidesValues());
    evaluation.require(
        evaluation.value(condition, scope), Type.BOOL, "condition", condition, scope);
    return evaluation.failureCount() == before;
  }

  private void turn(Scope scope) {
    Expression condition = loop.condition();
    if (condition != null
        && !Value.TRUE.equals(control(condition, Type.BOOL, "condition", scope))) {
      return;
    }
    Expression keyExpression = loop.key();
    if (keyExpression == null) {
      elements.add(evaluation.value(loop.value(), scope));
      return;
    }
    Value key = control(keyExpression, Type.STRING, "key", scope);
    if (key == null) {
      return;
    }
    Value value = evaluation.value(loop.value(), scope);
    if (loop.grouped()) {
      groups.computeIfAbsent(key.asString(), _ -> new ArrayList<>()).add(value);
    } else if (groups.putIfAbsent(key.asString(), List.of(value)) != null) {
      String which =
          marks != Marks.NONE || scope.hidesValues()
              ? "the same key"
              : "the key " + Quoting.SOURCE.quote(Facts.shorten(scope.quote(key.asString())));
      evaluation.fail(
          "Duplicate key",
          "Two elements give "
              + which
              + ". To collect their values in a list, write \"...\" after the value.",
          keyExpression,
          scope);
    }
  }

  /** A value that shapes the result, and so passes on its marks; null if it is unknown or wrong. */
  private @Nullable Value control(Expression expression, Type type, String role, Scope scope) {
    Value given = evaluation.value(expression, scope);
    marks = marks.union(given.marks());
    Value value =
        given.isKnown()
            ? evaluation.require(given.unmarked(), type, role, expression, scope)
            : null;
    known &= value != null;
    return value;
  }

  private Value result() {
    if (loop.key() == null) {
      return Value.tuple(elements);
    }
    NameMap.Builder<Value> attributes = NameMap.builder();
    groups.forEach((key, values) ->
        attributes.put(key, loop.grouped() ? Value.tuple(values) : values.getFirst()));
    return Value.object(attributes.build());
  }
}
