package dev.loam.values.convert;

import dev.loam.values.Marks;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.ValuePath;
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
    ValueException mismatch = TypeRules.mismatch(value.type(), constraint);
    if (mismatch != null) {
      // A path into a marked value could give its keys away.
      throw hidesPath(value, mismatch.path())
          ? new ValueException(mismatch.getMessage())
          : mismatch;
    }
    return Converter.apply(value, constraint);
  }

  private static boolean hidesPath(Value value, ValuePath path) {
    Value parent =
        path.isRoot()
            ? null
            : new ValuePath(path.steps().subList(0, path.steps().size() - 1)).find(value);
    return (parent == null ? value.deepMarks() : parent.marks()) != Marks.NONE;
  }

  /** Whether at least some values of one type convert to the other. */
  public static boolean possible(Type from, Type to) {
    return TypeRules.allows(from, to);
  }

  /** The type to which values of all these types may convert, or null if there is none. */
  public static @Nullable Type unify(List<Type> types) {
    return Unifier.unify(types);
  }
}
