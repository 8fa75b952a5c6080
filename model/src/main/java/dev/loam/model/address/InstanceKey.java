package dev.loam.model.address;

import dev.loam.hcl.format.Literals;
import dev.loam.values.NameMap;
import dev.loam.values.NumberValue;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import org.jspecify.annotations.Nullable;

/** What tells one instance of a block from the others. It prints as it is written in an address. */
public sealed interface InstanceKey extends Comparable<InstanceKey> {
  // Nothing else creates a None, so its class is never initialised first.
  @SuppressWarnings("ClassInitializationDeadlock")
  InstanceKey NONE = new None();

  record None() implements InstanceKey {
    @Override
    public String toString() {
      return "";
    }
  }

  record Index(long index) implements InstanceKey {
    @Override
    public String toString() {
      return "[" + index + "]";
    }
  }

  record Name(String name) implements InstanceKey {
    @Override
    public String toString() {
      return "[" + Literals.quote(name) + "]";
    }
  }

  /** The key that a known string or whole number stands for. */
  static @Nullable InstanceKey of(Value value) {
    return switch (value) {
      case StringValue string -> new Name(string.text());
      case NumberValue number when number.toLong().isPresent() ->
          new Index(number.toLong().getAsLong());
      default -> null;
    };
  }

  default Value value() {
    return switch (this) {
      case None _ -> Value.NULL;
      case Index(long index) -> Value.of(index);
      case Name(String name) -> Value.of(name);
    };
  }

  @Override
  default int compareTo(InstanceKey other) {
    if (this instanceof Index(long left) && other instanceof Index(long right)) {
      return Long.compare(left, right);
    }
    if (this instanceof Name(String left) && other instanceof Name(String right)) {
      return NameMap.ORDER.compare(left, right);
    }
    return Integer.compare(rank(), other.rank());
  }

  private int rank() {
    return switch (this) {
      case None _ -> 0;
      case Index _ -> 1;
      case Name _ -> 2;
    };
  }
}
