package dev.loam.hcl.eval;

import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import dev.loam.values.StringValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Evaluates tuples and objects. */
final class Constructors {
  private final Evaluation evaluation;
  private final Scope scope;
  private final NameMap.Builder<Value> attributes = NameMap.builder();
  private Marks marks = Marks.NONE;
  private boolean known = true;

  private Constructors(Evaluation evaluation, Scope scope) {
    this.evaluation = evaluation;
    this.scope = scope;
  }

  static Value tuple(Evaluation evaluation, Expression.TupleConstructor tuple, Scope scope) {
    List<Value> elements = new ArrayList<>(tuple.elements().size());
    for (Expression element : tuple.elements()) {
      elements.add(evaluation.value(element, scope));
    }
    return Value.tuple(elements);
  }

  /** A later item replaces an earlier one of the same key. */
  static Value object(Evaluation evaluation, Expression.ObjectConstructor object, Scope scope) {
    Constructors constructor = new Constructors(evaluation, scope);
    for (Expression.Item item : object.items()) {
      String bare = Expressions.bareKey(item.key());
      constructor.put(
          bare == null ? constructor.key(item.key()) : StringValue.normalize(bare), item.value());
    }
    return constructor.build();
  }

  static Value jsonObject(Evaluation evaluation, Expression.JsonObject object, Scope scope) {
    Constructors constructor = new Constructors(evaluation, scope);
    Set<String> seen = new HashSet<>();
    for (Expression.Property property : object.properties()) {
      String key = constructor.key(property.name());
      if (key != null && !seen.add(key)) {
        evaluation.fail(
            "Duplicate key",
            "This object already has a property of this name.",
            property.name(),
            scope);
      }
      constructor.put(key, property.value());
    }
    return constructor.build();
  }

  private @Nullable String key(Expression expression) {
    if (expression instanceof Expression.Reference reference) {
      evaluation.fail(
          "Ambiguous key",
          () ->
              "To use the value of "
                  + reference.traversal()
                  + " as the key, put it in parentheses. To use that text itself, put it in"
                  + " quotes.",
          expression.range(),
          null,
          scope);
      return null;
    }
    Value key =
        evaluation.require(
            evaluation.value(expression, scope), Type.STRING, "key", expression, scope);
    if (key == null) {
      return null;
    }
    marks = marks.union(key.marks());
    return key.isKnown() ? key.asString() : null;
  }

  private void put(@Nullable String key, Expression expression) {
    Value value = evaluation.value(expression, scope);
    if (key == null) {
      known = false;
    } else {
      attributes.put(key, value);
    }
  }

  private Value build() {
    return (known ? Value.object(attributes.build()) : Value.DYNAMIC).withMarks(marks);
  }
}
