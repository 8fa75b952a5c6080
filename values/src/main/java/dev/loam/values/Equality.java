package dev.loam.values;

import java.util.List;

/** The language's equality of unmarked values. It never converts. */
final class Equality {
  private static final Value UNDECIDED = new UnknownValue(Type.BOOL, Refinement.NOT_NULL);

  private Equality() {}

  static Value test(Value left, Value right) {
    if (left instanceof UnknownValue unknown) {
      return withUnknown(unknown, right);
    }
    if (right instanceof UnknownValue unknown) {
      return withUnknown(unknown, left);
    }
    if (left.isNull() || right.isNull()) {
      return Value.of(left.isNull() && right.isNull());
    }
    if (left.isWhollyKnown() && right.isWhollyKnown()) {
      return Value.of(left.equals(right));
    }
    if (hasUnknownType(left) || hasUnknownType(right)) {
      return left.type().conformsTo(right.type()) || right.type().conformsTo(left.type())
          ? UNDECIDED
          : Value.FALSE;
    }
    if (!left.type().equals(right.type())) {
      return Value.FALSE;
    }
    if (left instanceof SetValue) {
      return UNDECIDED;
    }
    List<Value> lefts = Values.children(left);
    List<Value> rights = Values.children(right);
    if (lefts.size() != rights.size()) {
      return Value.FALSE;
    }
    for (int i = 0; i < lefts.size(); i++) {
      Value other =
          left instanceof MapValue map
              ? right.entries().get(map.entries().keyAt(i))
              : rights.get(i);
      Value result = other == null ? Value.FALSE : test(lefts.get(i), other);
      if (!result.equals(Value.TRUE)) {
        return result;
      }
    }
    return Value.TRUE;
  }

  private static Value withUnknown(UnknownValue unknown, Value other) {
    if (!other.isKnown()) {
      return UNDECIDED;
    }
    if (unknown.refinement().excludes(other)) {
      return Value.FALSE;
    }
    return other.isNull() || other.type().conformsTo(unknown.type()) ? UNDECIDED : Value.FALSE;
  }

  private static boolean hasUnknownType(Value value) {
    if (!value.isKnown()) {
      return value.type().hasAny();
    }
    return !value.isWhollyKnown()
        && Values.children(value).stream().anyMatch(Equality::hasUnknownType);
  }
}
