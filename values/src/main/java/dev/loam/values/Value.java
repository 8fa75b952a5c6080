package dev.loam.values;

import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * An immutable value of the language. Equality is structural: types, marks and unknowns count.
 * Questions about a whole value, such as {@link #isWhollyKnown}, take constant time.
 */
public sealed interface Value extends ValueQueries
    permits StringValue,
        NumberValue,
        BoolValue,
        NullValue,
        UnknownValue,
        MarkedValue,
        SequenceValue,
        MappingValue {
  Value TRUE = BoolValue.TRUE;
  Value FALSE = BoolValue.FALSE;

  /** The literal {@code null}, which has no type yet. */
  Value NULL = new NullValue(Type.ANY);

  /** An unknown whose type is unknown too. */
  Value DYNAMIC = new UnknownValue(Type.ANY, Refinement.NONE);

  static StringValue of(String text) {
    return new StringValue(text);
  }

  static NumberValue of(long number) {
    return NumberValue.of(number);
  }

  static BoolValue of(boolean value) {
    return value ? BoolValue.TRUE : BoolValue.FALSE;
  }

  static Value nullOf(Type type) {
    return new NullValue(type);
  }

  static Value unknown(Type type) {
    return new UnknownValue(type, Refinement.NONE);
  }

  /** An unknown with facts, or a known value when the facts leave only one. */
  @Internal
  static Value unknown(Type type, Refinement refinement) {
    return refinement.valueOf(type);
  }

  /** The elements must all have the given type. */
  static ListValue list(Type element, List<? extends Value> elements) {
    return new ListValue(Type.list(element), List.copyOf(elements));
  }

  /** The elements must all have the given type. Their marks move to the set. */
  static Value set(Type element, Collection<? extends Value> elements) {
    return SetValue.of(Type.set(element), elements);
  }

  static TupleValue tuple(List<? extends Value> elements) {
    return new TupleValue(List.copyOf(elements));
  }

  /** The elements must all have the given type. */
  static MapValue map(Type element, Map<String, ? extends Value> entries) {
    return new MapValue(Type.map(element), NameMap.copyOf(entries));
  }

  static ObjectValue object(Map<String, ? extends Value> attributes) {
    return new ObjectValue(NameMap.copyOf(attributes), null);
  }
}
