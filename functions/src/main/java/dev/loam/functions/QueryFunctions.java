package dev.loam.functions;

import static dev.loam.functions.Definitions.ANY_LIST;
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
import dev.loam.values.Graphemes;
import dev.loam.values.Refinement;
import dev.loam.values.SetValue;
import dev.loam.values.Type;
import dev.loam.values.Type.ListType;
import dev.loam.values.Type.ObjectType;
import dev.loam.values.Type.TupleType;
import dev.loam.values.Value;
import dev.loam.values.Values;
import dev.loam.values.convert.Conversions;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Functions that ask about a collection or pick from it. */
final class QueryFunctions {
  private QueryFunctions() {}

  static Function create(String name) {
    return switch (name) {
      case "alltrue" ->
          onBools("Tells whether every element is true.")
              .build((arguments, _) -> allTrue(arguments.getFirst()));
      case "anytrue" ->
          onBools("Tells whether some element is true.")
              .build((arguments, _) -> anyTrue(arguments.getFirst()));
      case "coalesce" ->
          onCandidates("Gives the first argument that is neither null nor an empty string.")
              .returns(QueryFunctions::coalesceType)
              .build(QueryFunctions::coalesce);
      case "coalescelist" ->
          onCandidates("Gives the first list or tuple that is not empty.")
              .returns(QueryFunctions::coalesceListType)
              .build(QueryFunctions::coalesceList);
      case "contains" ->
          searching("Tells whether a list, set or tuple holds a value.")
              .returns(Type.BOOL)
              .build((arguments, _) -> contains(arguments.get(0), arguments.get(1)));
      case "index" ->
          searching("Gives the position of the first element that equals a value.")
              .returns(Type.NUMBER)
              .build((arguments, _) -> index(arguments.get(0), arguments.get(1)));
      case "element" ->
          Function.builder("Gives the element at an index, which wraps around at both ends.")
              .parameter(Parameter.of("list", Type.ANY).orMarked())
              .parameter("index", Type.NUMBER)
              .returns(QueryFunctions::pickedType)
              .build((arguments, _) ->
                  pick(arguments.getFirst().elements(), arguments).withMarks(marksOf(arguments)));
      case "length" ->
          neverNull("Counts the elements of a collection or the characters of a string.")
              .parameter(Parameter.of("value", Type.ANY).orUnknown().orDynamicType().orMarked())
              .returns(Type.NUMBER)
              .build((arguments, _) ->
                  length(arguments.getFirst().unmarked()).withMarks(marksOf(arguments)));
      case "matchkeys" ->
          neverNull(
                  "Keeps the values whose key, at the same position of a second list, is in a"
                      + " search set.")
              .parameter("values", ANY_LIST)
              .parameter("keys", ANY_LIST)
              .parameter("searchset", ANY_LIST)
              .returns(QueryFunctions::matchedType)
              .build(QueryFunctions::matchKeys);
      case "one" ->
          Function.builder(
                  "Gives the only element of a list, set or tuple, or null if it is empty.")
              .parameter("list", Type.ANY)
              .returns(arguments -> oneType(arguments.getFirst().type()))
              .build((arguments, type) -> one(arguments.getFirst(), type));
      default -> throw undefined(name);
    };
  }

  private static Function.Builder onBools(String description) {
    return neverNull(description).parameter("list", Type.list(Type.BOOL)).returns(Type.BOOL);
  }

  private static Function.Builder onCandidates(String description) {
    return neverNull(description)
        .variadic(Parameter.of("vals", Type.ANY).orNull().orUnknown().orDynamicType());
  }

  private static Function.Builder searching(String description) {
    return neverNull(description).parameter("list", Type.ANY).parameter("value", Type.ANY);
  }

  private static Value allTrue(Value list) {
    for (Value element : list.elements()) {
      if (!element.equals(Value.TRUE)) {
        return element.isKnown() ? Value.FALSE : Value.unknown(Type.BOOL);
      }
    }
    return Value.TRUE;
  }

  private static Value anyTrue(Value list) {
    if (list.elements().contains(Value.TRUE)) {
      return Value.TRUE;
    }
    return list.isWhollyKnown() ? Value.FALSE : Value.unknown(Type.BOOL);
  }

  private static Type coalesceType(List<Value> arguments) {
    Type type = Conversions.unify(Values.typesOf(arguments));
    if (type == null) {
      throw refusal(
          arguments.isEmpty()
              ? "at least one argument is needed"
              : "the arguments have no type in common");
    }
    return type;
  }

  private static Value coalesce(List<Value> arguments, Type type) {
    for (Value argument : arguments) {
      Value candidate = Conversions.convert(argument, type);
      if (!candidate.isKnown()) {
        return Value.unknown(type);
      }
      if (!candidate.isNull() && !(type == Type.STRING && candidate.asString().isEmpty())) {
        return candidate;
      }
    }
    throw refusal("every argument is null or an empty string");
  }

  private static Type coalesceListType(List<Value> arguments) {
    if (arguments.isEmpty()) {
      throw refusal("at least one list or tuple is needed");
    }
    for (int i = 0; i < arguments.size(); i++) {
      if (!arguments.get(i).isKnown()) {
        return Type.ANY;
      }
      requireOrdered(arguments.get(i).type(), i);
    }
    Type first = arguments.getFirst().type();
    return arguments.stream().allMatch(argument -> argument.type().equals(first))
        ? first
        : Type.ANY;
  }

  private static Value coalesceList(List<Value> arguments, Type type) {
    for (Value argument : arguments) {
      if (!argument.isKnown()) {
        return Value.unknown(type);
      }
      if (!argument.isNull() && !argument.elements().isEmpty()) {
        return argument;
      }
    }
    throw refusal("every argument is null or empty");
  }

  private static void requireOrdered(Type type, int index) {
    if (!(type instanceof ListType || type instanceof TupleType)) {
      throw wrongType(index, "a list or tuple", type);
    }
  }

  private static Value contains(Value list, Value sought) {
    if (!isSequence(list.type())) {
      throw wrongType(0, "a list, set or tuple", list.type());
    }
    if (list.isWhollyKnown() && sought.isWhollyKnown()) {
      return Value.of(
          list instanceof SetValue set ? set.contains(sought) : list.elements().contains(sought));
    }
    return anyTrue(
        Value.list(
            Type.BOOL,
            list.elements().stream().map(element -> Values.equal(sought, element)).toList()));
  }

  private static Value index(Value list, Value sought) {
    requireOrdered(list.type(), 0);
    for (int i = 0; i < list.elements().size(); i++) {
      Value equal = Values.equal(list.elements().get(i), sought);
      if (!equal.equals(Value.FALSE)) {
        return equal.isKnown() ? Value.of(i) : Value.unknown(Type.NUMBER);
      }
    }
    throw refusal(1, "no element equals it");
  }

  private static Type pickedType(List<Value> arguments) {
    Type type = arguments.getFirst().type();
    requireOrdered(type, 0);
    if (type instanceof TupleType tuple) {
      return arguments.get(1).isKnown() ? pick(tuple.elements(), arguments) : Type.ANY;
    }
    return elementType(type);
  }

  private static <T> T pick(List<T> elements, List<Value> arguments) {
    if (elements.isEmpty()) {
      throw refusal(0, "it must have at least one element");
    }
    return elements.get(Math.floorMod(whole(arguments, 1), elements.size()));
  }

  private static Value length(Value value) {
    return switch (value.type()) {
      case TupleType tuple -> Value.of(tuple.elements().size());
      case ObjectType object -> Value.of(object.attributes().size());
      case Type.Dynamic _ -> Value.unknown(Type.NUMBER);
      case Type.CollectionType _ -> {
        Refinement facts = Refinement.of(value);
        long most = facts.maxLength() == Refinement.UNBOUNDED ? Long.MAX_VALUE : facts.maxLength();
        yield Value.unknown(
            Type.NUMBER, atLeast(facts.minLength()).withUpper(Value.of(most), true));
      }
      case Type.Primitive type when type == Type.STRING -> {
        int count = Graphemes.count(Refinement.of(value).prefix());
        yield value.isKnown() ? Value.of(count) : Value.unknown(Type.NUMBER, atLeast(count));
      }
      case Type.Primitive type -> throw wrongType(0, "a string or a collection", type);
    };
  }

  private static Refinement atLeast(int count) {
    return Refinement.NOT_NULL.withLower(Value.of(count), true);
  }

  private static Type matchedType(List<Value> arguments) {
    keyType(arguments);
    return arguments.getFirst().type();
  }

  private static Type keyType(List<Value> arguments) {
    Type type = Conversions.unify(Values.typesOf(arguments.subList(1, 3)));
    if (type == null) {
      throw refusal(2, "its elements and the keys have no type in common");
    }
    return type;
  }

  private static Value matchKeys(List<Value> arguments, Type type) {
    List<Value> values = arguments.getFirst().elements();
    Type keyType = keyType(arguments);
    List<Value> keys = Conversions.convert(arguments.get(1), keyType).elements();
    Set<Value> sought = new HashSet<>(Conversions.convert(arguments.get(2), keyType).elements());
    if (values.size() != keys.size()) {
      throw new FunctionException(
          1, "there are " + keys.size() + " keys for " + values.size() + " values");
    }
    if (!sought.isEmpty() && !arguments.stream().allMatch(Value::isWhollyKnown)) {
      return Value.unknown(type);
    }
    return sequence(
        type,
        IntStream.range(0, keys.size())
            .filter(i -> sought.contains(keys.get(i)))
            .mapToObj(values::get)
            .toList());
  }

  private static Type oneType(Type type) {
    if (!isSequence(type)) {
      throw wrongType(0, "a list, set or tuple", type);
    }
    return type instanceof TupleType tuple ? only(tuple.elements(), Type.ANY) : elementType(type);
  }

  private static Value one(Value list, Type type) {
    return hasKnownLength(list) ? only(list.elements(), Value.nullOf(type)) : Value.unknown(type);
  }

  private static <T> T only(List<T> elements, T otherwise) {
    if (elements.size() > 1) {
      throw new FunctionException(
          0, "it must have at most one element, but has " + elements.size());
    }
    return elements.isEmpty() ? otherwise : elements.getFirst();
  }
}
