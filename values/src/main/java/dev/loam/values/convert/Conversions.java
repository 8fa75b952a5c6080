package dev.loam.values.convert;

import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import java.util.List;
import org.jspecify.annotations.Nullable;
/** The language's automatic conversions. */
public final class Conversions {
  private Conversions() {}

  /**
   * Converts a value to fit a constraint. Marks stay where they are, and a value that already
   * conforms is returned as it is.
   *
   * @throws ValueException if the value does not fit
   */
  public static Value convert(Value value, Type constraint) {
    if (constraint == Type.ANY || value.type().conformsTo(constraint)) {
      return value;
    }
    ValueException mismatch = TypeRules.OPTIMISTIC.mismatch(value.type(), constraint);
    if (mismatch != null) {
      throw mismatch;
    }
    return Converter.apply(value, constraint);
  }

  /** Whether at least some values of one type convert to the other. */
  public static boolean possible(Type from, Type to) {
    return TypeRules.OPTIMISTIC.allows(from, to);
  }

  /** The type to which values of all these types may convert, or null if there is none. */
  public static @Nullable Type unify(List<Type> types) {
    return new Unifier(TypeRules.OPTIMISTIC).unify(types);
  }

  /** Like {@link #unify}, but using only conversions that cannot fail. */
  public static @Nullable Type unifyWithoutRisk(List<Type> types) {
    return new Unifier(TypeRules.CERTAIN).unify(types);
  }
}
