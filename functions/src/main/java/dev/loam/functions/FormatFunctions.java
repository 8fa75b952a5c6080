package dev.loam.functions;

import static dev.loam.functions.Definitions.STRING_LIST;
import static dev.loam.functions.Definitions.hasKnownLength;
import static dev.loam.functions.Definitions.neverNull;
import static dev.loam.functions.Definitions.undefined;
import static dev.loam.values.Type.isSequence;

import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.FunctionException;
import dev.loam.hcl.eval.Parameter;
import dev.loam.values.Refinement;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.List;

/** {@code format} and {@code formatlist}. */
final class FormatFunctions {
  private FormatFunctions() {}

  static Function create(String name) {
    return switch (name) {
      case "format" ->
          taking("Fills the verbs of a format string with values.")
              .returns(Type.STRING)
              .build((arguments, _) -> format(arguments));
      case "formatlist" ->
          taking("Fills a format string once for each element of the given lists.")
              .returns(STRING_LIST)
              .build((arguments, _) -> formatList(arguments));
      default -> throw undefined(name);
    };
  }

  private static Function.Builder taking(String description) {
    return neverNull(description)
        .parameter("format", Type.STRING)
        .variadic(Parameter.of("args", Type.ANY).orNull().orUnknown().orDynamicType());
  }

  private static Value format(List<Value> arguments) {
    String format = arguments.getFirst().asString();
    List<Value> values = arguments.subList(1, arguments.size());
    for (Value value : values) {
      if (!value.isWhollyKnown()) {
        return Value.unknown(
            Type.STRING,
            Refinement.NONE.withPrefix(format.substring(0, Math.max(0, format.indexOf('%')))));
      }
    }
    return Value.of(FormatString.fill(format, values));
  }

  private static Value formatList(List<Value> arguments) {
    List<Value> values = arguments.subList(1, arguments.size());
    int rows = -1;
    boolean undecided = false;
    for (int i = 0; i < values.size(); i++) {
      Value value = values.get(i);
      if (isRepeated(value) ? !hasKnownLength(value) : value.equals(Value.DYNAMIC)) {
        undecided = true;
      } else if (isRepeated(value)) {
        if (rows >= 0 && rows != value.elements().size()) {
          throw new FunctionException(
              i + 1,
              "it has " + value.elements().size() + " elements, but an earlier list has " + rows);
        }
        rows = value.elements().size();
      }
    }
    if (undecided) {
      return Value.unknown(STRING_LIST);
    }
    List<Value> results = new ArrayList<>();
    for (int row = 0; row < (rows < 0 ? 1 : rows); row++) {
      List<Value> cells = new ArrayList<>(values.size());
      boolean known = true;
      for (Value value : values) {
        cells.add(isRepeated(value) ? value.elements().get(row) : value);
        known &= cells.getLast().isWhollyKnown();
      }
      results.add(
          known
              ? Value.of(FormatString.fill(arguments.getFirst().asString(), cells))
              : Value.unknown(Type.STRING, Refinement.NOT_NULL));
    }
    return Value.list(Type.STRING, results);
  }

  private static boolean isRepeated(Value value) {
    return !value.isNull() && isSequence(value.type());
  }
}
