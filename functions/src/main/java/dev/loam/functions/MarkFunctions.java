package dev.loam.functions;

import static dev.loam.functions.Definitions.anything;
import static dev.loam.functions.Definitions.undefined;

import dev.loam.hcl.eval.Function;
import dev.loam.values.Marks;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.Values;
import java.util.function.UnaryOperator;

/** Functions that add, remove or ask about marks. */
final class MarkFunctions {
  private MarkFunctions() {}

  static Function create(String name) {
    return switch (name) {
      case "sensitive" ->
          changing(
              "Marks a value so that it is hidden in output.",
              value -> value.withMarks(Marks.SENSITIVE));
      case "nonsensitive" ->
          changing(
              "Removes the sensitive mark from a value.",
              value -> value.unmarked().withMarks(value.marks().without(Marks.SENSITIVE)));
      case "ephemeralasnull" ->
          changing(
              "Replaces the ephemeral parts of a value by nulls.", MarkFunctions::ephemeralAsNull);
      case "issensitive" ->
          Function.builder("Tells whether a value is marked sensitive.")
              .parameter(anything("value"))
              .returns(Type.BOOL)
              .build((arguments, _) -> isSensitive(arguments.getFirst()));
      default -> throw undefined(name);
    };
  }

  private static Function changing(String description, UnaryOperator<Value> change) {
    return Function.builder(description)
        .parameter(anything("value"))
        .build((arguments, _) -> change.apply(arguments.getFirst()));
  }

  /** An unmarked unknown may still turn out sensitive. */
  private static Value isSensitive(Value value) {
    return value.marks().sensitive() || value.isKnown()
        ? Value.of(value.marks().sensitive())
        : Value.unknown(Type.BOOL);
  }

  private static Value ephemeralAsNull(Value value) {
    if (value.marks().ephemeral()) {
      return (value.isKnown() ? Value.nullOf(value.type()) : Value.unknown(value.type()))
          .withMarks(value.marks().without(Marks.EPHEMERAL));
    }
    return value.deepMarks().ephemeral()
        ? Values.mapChildren(value, MarkFunctions::ephemeralAsNull)
        : value;
  }
}
