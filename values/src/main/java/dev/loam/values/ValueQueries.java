package dev.loam.values;

import java.util.List;

/**
 * What every {@link Value} answers. It is a separate type only so that {@code Value}, which has
 * constants, has no default methods: with both, two threads loading classes could deadlock.
 */
public sealed interface ValueQueries permits Value {
  Type type();

  /** Looks through marks. */
  default boolean isNull() {
    return false;
  }

  /** Looks through marks. A known container may still hold unknowns. */
  default boolean isKnown() {
    return true;
  }

  default boolean isWhollyKnown() {
    return isKnown();
  }

  /** The marks on this value itself. */
  default Marks marks() {
    return Marks.NONE;
  }

  /** The marks on this value and on everything in it. */
  default Marks deepMarks() {
    return Marks.NONE;
  }

  default boolean containsMarks() {
    return deepMarks() != Marks.NONE;
  }

  /** Adds marks to those already there. */
  default Value withMarks(Marks marks) {
    return marks == Marks.NONE ? (Value) this : new MarkedValue(unmarked(), marks().union(marks));
  }

  default Value unmarked() {
    return (Value) this;
  }

  default Value unmarkedDeep() {
    return containsMarks() ? Values.mapChildren(unmarked(), Value::unmarkedDeep) : (Value) this;
  }

  // The rest need a known, non-null value of the right kind. They look through a mark on this
  // value and do not pass it on.

  default String asString() {
    return as(StringValue.class).text();
  }

  default boolean asBoolean() {
    return as(BoolValue.class).value();
  }

  default NumberValue asNumber() {
    return as(NumberValue.class);
  }

  default List<Value> elements() {
    return as(SequenceValue.class).elements();
  }

  default NameMap<Value> entries() {
    return as(MappingValue.class).entries();
  }

  default Value attribute(String name) {
    Value value = entries().get(name);
    if (value == null) {
      throw new IllegalArgumentException("no attribute " + name);
    }
    return value;
  }

  private <T> T as(Class<T> kind) {
    return kind.cast(unmarked());
  }
}
