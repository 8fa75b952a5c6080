package dev.loam.functions;

import static dev.loam.functions.Definitions.ANY_LIST;
import static dev.loam.functions.Definitions.STRING_LIST;
import static dev.loam.functions.Definitions.elementType;
import static dev.loam.functions.Definitions.hasKnownLength;
import static dev.loam.functions.Definitions.marksOf;
import static dev.loam.functions.Definitions.neverNull;
import static dev.loam.functions.Definitions.refusal;
import static dev.loam.functions.Definitions.sequence;
import static dev.loam.functions.Definitions.undefined;
import static dev.loam.functions.Definitions.whole;
import static dev.loam.functions.Definitions.wrongType;
import static dev.loam.values.Type.isSequence;

import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.FunctionException;
import dev.loam.hcl.eval.Parameter;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import dev.loam.values.Refinement;
import dev.loam.values.Type;
import dev.loam.values.Type.ListType;
import dev.loam.values.Type.TupleType;
import dev.loam.values.Value;
import dev.loam.values.Values;
import dev.loam.values.convert.Conversions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.function.Predicate;

/** Functions that make one sequence from others. */
final class ListFunctions {
  private ListFunctions() {}

  static Function create(String name) {
    return switch (name) {
      case "chunklist" ->
          neverNull("Cuts a list into lists of a given size.")
              .parameter(Parameter.of("list", ANY_LIST).orMarked())
              .parameter(Parameter.of("size", Type.NUMBER).orMarked())
              .returns(arguments -> Type.list(arguments.getFirst().type()))
              .build((arguments, _) ->
                  chunk(arguments.getFirst(), whole(arguments, 1)).withMarks(marksOf(arguments)));
      case "compact" ->
          neverNull("Removes empty strings and nulls from a list.")
              .parameter("list", STRING_LIST)
              .returns(STRING_LIST)
              .build((arguments, _) ->
                  filter(
                      arguments.getFirst(),
                      element -> !element.isNull() && !element.asString().isEmpty()));
      case "concat" ->
          neverNull("Joins lists or tuples end to end.")
              .variadic(Parameter.of("seqs", Type.ANY).orMarked())
              .returns(ListFunctions::concatType)
              .build(ListFunctions::concat);
      case "distinct" ->
          neverNull("Removes repeated elements from a list, keeping the first of each.")
              .parameter("list", ANY_LIST)
              .returns(arguments -> arguments.getFirst().type())
              .build((arguments, _) -> filter(arguments.getFirst(), new HashSet<Value>()::add));
      case "flatten" ->
          neverNull("Replaces nested lists, sets and tuples by their elements.")
              .parameter(Parameter.of("list", Type.ANY).orMarked())
              .build((arguments, _) -> flatten(arguments.getFirst()));
      case "reverse" ->
          neverNull("Reverses the order of a sequence.")
              .parameter(Parameter.of("list", Type.ANY).orMarked())
              .returns(arguments -> reverseType(arguments.getFirst().type()))
              .build((arguments, type) ->
                  sequence(type, arguments.getFirst().elements().reversed())
                      .withMarks(marksOf(arguments)));
      case "slice" ->
          neverNull("Takes the elements from a start index up to, but not including, an end index.")
              .parameter(Parameter.of("list", Type.ANY).orMarked())
              .parameter("start_index", Type.NUMBER)
              .parameter("end_index", Type.NUMBER)
              .returns(ListFunctions::sliceType)
              .build((arguments, type) ->
                  sequence(type, slice(arguments.getFirst().elements(), arguments))
                      .withMarks(marksOf(arguments)));
      case "sort" ->
          neverNull("Sorts strings by Unicode code point.")
              .parameter(Parameter.of("list", STRING_LIST).orUnknown())
              .returns(STRING_LIST)
              .build((arguments, _) -> sort(arguments.getFirst()));
      default -> throw undefined(name);
    };
  }

  private static Value chunk(Value list, long size) {
    if (size < 0) {
      throw refusal(1, "it must not be negative");
    }
    List<Value> elements = list.elements();
    int step = size == 0 ? elements.size() : (int) Math.min(size, elements.size());
    List<Value> chunks = new ArrayList<>();
    for (int start = 0; start < elements.size(); start += step) {
      chunks.add(
          sequence(list.type(), elements.subList(start, Math.min(start + step, elements.size()))));
    }
    return Value.list(list.type(), chunks);
  }

  private static Value filter(Value list, Predicate<Value> keep) {
    return list.isWhollyKnown()
        ? sequence(list.type(), list.elements().stream().filter(keep).toList())
        : Value.unknown(list.type());
  }

  private static Type concatType(List<Value> arguments) {
    if (arguments.isEmpty()) {
      throw refusal("at least one list or tuple is needed");
    }
    List<Type> types = Values.typesOf(arguments);
    Type unified =
        types.stream().allMatch(ListType.class::isInstance) ? Conversions.unify(types) : null;
    if (unified != null) {
      return unified;
    }
    List<Type> elements = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      Value argument = arguments.get(i);
      switch (argument.type()) {
        case TupleType tuple -> elements.addAll(tuple.elements());
        case ListType _ when !argument.isKnown() -> {
          return Type.ANY;
        }
        case ListType list ->
            elements.addAll(Collections.nCopies(argument.elements().size(), list.element()));
        default -> throw wrongType(i, "a list or tuple", types.get(i));
      }
    }
    return Type.tuple(elements);
  }

  private static Value concat(List<Value> arguments, Type type) {
    List<Value> elements = new ArrayList<>();
    for (Value argument : arguments) {
      elements.addAll(
          (type instanceof ListType ? Conversions.convert(argument, type) : argument).elements());
    }
    Value joined =
        type instanceof ListType && type.hasAny() && !elements.isEmpty()
            ? Conversions.convert(Value.tuple(elements), type)
            : sequence(type, elements);
    return joined.withMarks(marksOf(arguments));
  }

  private static Value flatten(Value list) {
    if (!isSequence(list.type())) {
      throw wrongType(0, "a list, set or tuple", list.type());
    }
    Flattening flattening = new Flattening();
    flattening.add(list);
    return (flattening.decided ? Value.tuple(flattening.leaves) : Value.DYNAMIC)
        .withMarks(flattening.marks);
  }

  private static final class Flattening {
    final List<Value> leaves = new ArrayList<>();
    Marks marks = Marks.NONE;
    boolean decided = true;

    void add(Value value) {
      if (value.isNull() || !isSequence(value.type())) {
        decided &= value.isKnown() || value.type() != Type.ANY;
        leaves.add(value);
        return;
      }
      marks = marks.union(value.marks());
      if (hasKnownLength(value)) {
        value.elements().forEach(this::add);
      } else {
        decided = false;
      }
    }
  }

  private static Type reverseType(Type type) {
    if (!isSequence(type)) {
      throw wrongType(0, "a list, set or tuple", type);
    }
    return type instanceof TupleType tuple
        ? Type.tuple(tuple.elements().reversed())
        : Type.list(elementType(type));
  }

  private static Type sliceType(List<Value> arguments) {
    Type type = arguments.getFirst().type();
    if (!(type instanceof ListType || type instanceof TupleType)) {
      throw wrongType(0, "a list or tuple", type);
    }
    if (type instanceof TupleType tuple
        && arguments.get(1).isKnown()
        && arguments.get(2).isKnown()) {
      return Type.tuple(slice(tuple.elements(), arguments));
    }
    Value list = arguments.getFirst();
    checkIndexes(
        arguments,
        type instanceof TupleType tuple
            ? tuple.elements().size()
            : list.isKnown() ? list.elements().size() : Long.MAX_VALUE);
    return type instanceof TupleType ? Type.ANY : type;
  }

  private static <T> List<T> slice(List<T> elements, List<Value> arguments) {
    checkIndexes(arguments, elements.size());
    return elements.subList((int) whole(arguments, 1), (int) whole(arguments, 2));
  }

  private static void checkIndexes(List<Value> arguments, long length) {
    long start = arguments.get(1).isKnown() ? whole(arguments, 1) : 0;
    long end = arguments.get(2).isKnown() ? whole(arguments, 2) : length;
    if (end < 0 || end > length) {
      throw new FunctionException(
          2,
          end < 0
              ? "it must not be negative"
              : "it exceeds the length of the list, which is " + length);
    }
    if (start < 0 || start > end) {
      throw refusal(1, "it must be from 0 to the end index");
    }
  }

  private static Value sort(Value list) {
    if (!list.isWhollyKnown()) {
      return Value.unknown(STRING_LIST, Refinement.of(list));
    }
    if (list.elements().stream().anyMatch(Value::isNull)) {
      throw refusal(0, "it must not hold a null");
    }
    return Value.list(
        Type.STRING,
        list.elements().stream()
            .sorted(Comparator.comparing(Value::asString, NameMap.ORDER))
            .toList());
  }
}
