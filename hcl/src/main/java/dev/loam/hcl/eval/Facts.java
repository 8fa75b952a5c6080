package dev.loam.hcl.eval;

import dev.loam.hcl.source.Diagnostic.Fact;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.values.BoolValue;
import dev.loam.values.MapValue;
import dev.loam.values.MarkedValue;
import dev.loam.values.NullValue;
import dev.loam.values.NumberValue;
import dev.loam.values.ObjectValue;
import dev.loam.values.Quoting;
import dev.loam.values.SequenceValue;
import dev.loam.values.StringValue;
import dev.loam.values.Type;
import dev.loam.values.UnknownValue;
import dev.loam.values.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Describes the values behind an error, without showing any that is marked. */
final class Facts {
  private static final int MOST_FACTS = 10;
  private static final int LONGEST_TEXT = 80;

  private Facts() {}

  static List<Fact> about(Expression expression, Scope scope) {
    Map<String, Fact> facts = new LinkedHashMap<>();
    for (Traversal reference : Expressions.references(expression)) {
      Scope.Binding binding = facts.size() < MOST_FACTS ? scope.resolve(reference) : null;
      if (binding == null) {
        continue;
      }
      // The longest start of the reference that has a value is the one worth showing.
      Value value = binding.value();
      int steps = binding.stepsUsed();
      for (; steps < reference.steps().size(); steps++) {
        if (!(Lookup.step(value, reference.steps().get(steps), true)
            instanceof Lookup.Found found)) {
          break;
        }
        value = found.value();
      }
      if (!value.equals(Value.DYNAMIC)) {
        String subject = reference.prefix(steps).toString();
        facts.putIfAbsent(subject, new Fact(subject, statement(value, scope)));
      }
    }
    return List.copyOf(facts.values());
  }

  private static String statement(Value value, Scope scope) {
    if (scope.hidesValues()) {
      return "is " + kind(value.type());
    }
    return switch (value) {
      case MarkedValue marked ->
          marked.marks().sensitive() ? "has a sensitive value" : "has an ephemeral value";
      case NullValue _ -> "is null";
      case UnknownValue unknown -> "is " + kind(unknown.type()) + ", known only after apply";
      case StringValue string -> "is " + Quoting.SOURCE.quote(shorten(scope.quote(string.text())));
      case NumberValue number -> "is " + shorten(number.toPlainString());
      case BoolValue bool -> "is " + bool.value();
      case SequenceValue sequence ->
          "is " + kind(value.type()) + " with " + count(sequence.elements().size(), "element");
      case ObjectValue object -> "is an object with " + count(object.entries().size(), "attribute");
      case MapValue map ->
          "is " + kind(value.type()) + " with " + count(map.entries().size(), "element");
    };
  }

  /** A type with its article, such as "an object". */
  static String kind(Type type) {
    return type.equals(Type.ANY)
        ? "a value of any type"
        : (type instanceof Type.ObjectType ? "an " : "a ") + type.describe();
  }

  static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  static String shorten(String text) {
    return text.length() <= LONGEST_TEXT
        ? text
        : text.substring(0, text.offsetByCodePoints(0, LONGEST_TEXT / 2)) + "…";
  }
}
