package dev.loam.functions;

import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.FunctionException;
import dev.loam.hcl.eval.Parameter;
import dev.loam.values.Marks;
import dev.loam.values.NumberValue;
import dev.loam.values.Refinement;
import dev.loam.values.SetValue;
import dev.loam.values.Type;
import dev.loam.values.Type.ListType;
import dev.loam.values.Value;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** Shorthands for defining functions. */
final class Definitions {
  static final Type STRING_LIST = Type.list(Type.STRING);
  static final Type ANY_LIST = Type.list(Type.ANY);

  /** The most characters that padding or indenting may add, and the most elements of a product. */
  static final int MAX_GENERATED = 10_000_000;

  private Definitions() {}

  /** Starts a function whose result is never null. */
  static Function.Builder neverNull(String description) {
    return Function.builder(description).refine(Definitions::notNull);
  }

  static Value notNull(Value unknown) {
    return Value.unknown(unknown.type(), Refinement.of(unknown).withNotNull(true));
  }

  /** A function from one string to another. */
  static Function onText(String description, String parameter, UnaryOperator<String> operation) {
    return neverNull(description)
        .parameter(parameter, Type.STRING)
        .returns(Type.STRING)
        .build((arguments, _) -> Value.of(operation.apply(arguments.getFirst().asString())));
  }

  /** A function from two strings to a third. */
  static Function onTexts(
      String description, String first, String second, BinaryOperator<String> operation) {
    return neverNull(description)
        .parameter(first, Type.STRING)
        .parameter(second, Type.STRING)
        .returns(Type.STRING)
        .build((arguments, _) ->
            Value.of(operation.apply(arguments.get(0).asString(), arguments.get(1).asString())));
  }

  /** A parameter that takes every value as it is. */
  static Parameter anything(String name) {
    return Parameter.of(name, Type.ANY).orNull().orUnknown().orDynamicType().orMarked();
  }

  /** An argument that must be a whole number. */
  static long whole(List<Value> arguments, int index) {
    NumberValue number = arguments.get(index).asNumber();
    return number
        .toLong()
        .orElseThrow(() ->
            refusal(
                index,
                number.isInteger() ? "it must fit in 64 bits" : "it must be a whole number"));
  }

  /** A failure that is shown even for secret arguments, so the message must quote none of them. */
  static FunctionException refusal(int index, String message) {
    return FunctionException.quotingNothing(index, message);
  }

  /** The same, where no single argument is to blame. */
  static FunctionException refusal(String message) {
    return refusal(-1, message);
  }

  static FunctionException wrongType(int index, String expected, Type found) {
    return refusal(index, "expected " + expected + ", but found " + found.describe());
  }

  static Type elementType(Type collection) {
    return ((Type.CollectionType) collection).element();
  }

  /** Whether the number of elements is certain. Unknown members of a set may turn out equal. */
  static boolean hasKnownLength(Value container) {
    return container.isKnown()
        && !(container.unmarked() instanceof SetValue set
            && !set.isWhollyKnown()
            && set.elements().size() > 1);
  }

  /** The marks on the values themselves. */
  static Marks marksOf(List<Value> values) {
    Marks marks = Marks.NONE;
    for (Value value : values) {
      marks = marks.union(value.marks());
    }
    return marks;
  }

  static Value stringList(List<String> texts) {
    return Value.list(Type.STRING, texts.stream().map(Value::of).toList());
  }

  /** A list or a tuple, as the type says. */
  static Value sequence(Type type, List<Value> elements) {
    return type instanceof ListType list
        ? Value.list(list.element(), elements)
        : Value.tuple(elements);
  }

  /** A string in quotes for a message, unless it is marked. */
  static String shown(Value text) {
    return text.marks() == Marks.NONE ? "\"" + text.asString() + "\"" : text.toString();
  }

  static IllegalArgumentException undefined(String name) {
    return new IllegalArgumentException("no function " + name);
  }
}
