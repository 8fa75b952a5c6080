package dev.loam.functions;

import static dev.loam.functions.Definitions.MAX_GENERATED;
import static dev.loam.functions.Definitions.elementType;
import static dev.loam.functions.Definitions.marksOf;
import static dev.loam.functions.Definitions.neverNull;
import static dev.loam.functions.Definitions.refusal;
import static dev.loam.functions.Definitions.undefined;
import static dev.loam.functions.Definitions.wrongType;
import static dev.loam.values.Type.isSequence;

import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.Parameter;
import dev.loam.values.SetValue;
import dev.loam.values.Type;
import dev.loam.values.Type.SetType;
import dev.loam.values.Type.TupleType;
import dev.loam.values.Value;
import dev.loam.values.convert.Conversions;
import java.util.ArrayList;
import java.util.List;

/** Set algebra. */
final class SetFunctions {
  private SetFunctions() {}

  static Function create(String name) {
    return switch (name) {
      case "setunion" ->
          ofMany("Gives the elements that are in any of the sets.").build(SetFunctions::union);
      case "setintersection" ->
          ofMany("Gives the elements that are in all of the sets.")
              .build((arguments, type) -> select(arguments, type, true));
      case "setsubtract" ->
          neverNull("Gives the elements of the first set that are not in the second.")
              .parameter(set("a"))
              .parameter(set("b"))
              .returns(SetFunctions::commonType)
              .build((arguments, type) -> select(arguments, type, false));
      case "setproduct" ->
          neverNull("Gives every combination of one element from each argument.")
              .variadic(Parameter.of("sets", Type.ANY).orUnknown().orMarked())
              .returns(SetFunctions::productType)
              .build((arguments, type) -> product(arguments, type).withMarks(marksOf(arguments)));
      default -> throw undefined(name);
    };
  }

  private static Parameter set(String name) {
    return Parameter.of(name, Type.set(Type.ANY)).orDynamicType();
  }

  private static Function.Builder ofMany(String description) {
    return neverNull(description)
        .parameter(set("first_set"))
        .variadic(set("other_sets"))
        .returns(SetFunctions::commonType);
  }

  private static Type commonType(List<Value> sets) {
    List<Type> types = new ArrayList<>();
    for (Value set : sets) {
      // An empty literal has no element type, and should not take that of the others away.
      if (!(set.isKnown() && set.elements().isEmpty() && elementType(set.type()) == Type.ANY)) {
        types.add(elementType(set.type()));
      }
    }
    Type element = types.isEmpty() ? Type.ANY : Conversions.unify(types);
    if (element == null) {
      throw refusal("the elements of the sets have no type in common");
    }
    return Type.set(element);
  }

  private static Value union(List<Value> sets, Type type) {
    List<Value> members =
        sets.stream().flatMap(set -> Conversions.convert(set, type).elements().stream()).toList();
    return type.hasAny() && !members.isEmpty()
        ? Conversions.convert(Value.tuple(members), type)
        : Value.set(elementType(type), members);
  }

  /** The members of the first set that are, or are not, in each of the others. */
  private static Value select(List<Value> sets, Type type, boolean present) {
    if (!sets.stream().allMatch(Value::isWhollyKnown)) {
      return Value.unknown(type);
    }
    Value first = Conversions.convert(sets.getFirst(), type);
    List<Value> members = new ArrayList<>(first.elements());
    for (Value other : sets.subList(1, sets.size())) {
      SetValue converted = (SetValue) Conversions.convert(other, type);
      members.removeIf(member -> converted.contains(member) != present);
    }
    return Value.set(elementType(first.type()), members);
  }

  private static Type productType(List<Value> arguments) {
    if (arguments.size() < 2) {
      throw refusal("at least two lists or sets are needed");
    }
    List<Type> columns = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      Type type = arguments.get(i).type();
      if (!isSequence(type)) {
        throw wrongType(i, "a list, set or tuple", type);
      }
      Type column =
          type instanceof TupleType tuple
              ? (tuple.elements().isEmpty() ? Type.ANY : Conversions.unify(tuple.elements()))
              : elementType(type);
      if (column == null) {
        throw refusal(i, "its elements have no type in common");
      }
      columns.add(column);
    }
    boolean ordered = arguments.stream().noneMatch(argument -> argument.type() instanceof SetType);
    return ordered ? Type.list(Type.tuple(columns)) : Type.set(Type.tuple(columns));
  }

  private static Value product(List<Value> arguments, Type type) {
    if (!arguments.stream().allMatch(Definitions::hasKnownLength)) {
      return Value.unknown(type);
    }
    TupleType row = (TupleType) elementType(type);
    double total =
        arguments.stream()
            .mapToDouble(argument -> argument.elements().size())
            .reduce(1, (a, b) -> a * b);
    if (total * arguments.size() > MAX_GENERATED) {
      throw refusal("the combinations would hold more than " + MAX_GENERATED + " elements");
    }
    List<List<Value>> columns = new ArrayList<>();
    for (int i = 0; i < arguments.size() && total > 0; i++) {
      Type column = row.elements().get(i);
      columns.add(
          arguments.get(i).elements().stream()
              .map(element -> Conversions.convert(element, column))
              .toList());
    }
    List<Value> rows = new ArrayList<>();
    for (int number = 0; number < total; number++) {
      Value[] cells = new Value[columns.size()];
      int rest = number;
      for (int i = cells.length - 1; i >= 0; i--) {
        cells[i] = columns.get(i).get(rest % columns.get(i).size());
        rest /= columns.get(i).size();
      }
      rows.add(Value.tuple(List.of(cells)));
    }
    if (row.hasAny() && !rows.isEmpty()) {
      return Conversions.convert(Value.tuple(rows), type);
    }
    return type instanceof SetType ? Value.set(row, rows) : Value.list(row, rows);
  }
}
