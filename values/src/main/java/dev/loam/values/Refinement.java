package dev.loam.values;

import dev.loam.values.Type.ListType;
import dev.loam.values.Type.SetType;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Facts about an unknown. Apart from {@code notNull}, they hold only if it turns out not null.
 *
 * @param prefix how a string starts
 * @param lower a number's lower bound
 * @param upper a number's upper bound
 * @param minLength the fewest elements of a collection
 * @param maxLength the most elements of a collection, or {@link #UNBOUNDED}
 */
@Internal
public record Refinement(
    boolean notNull,
    String prefix,
    @Nullable Bound lower,
    @Nullable Bound upper,
    int minLength,
    int maxLength) {
  public static final int UNBOUNDED = Integer.MAX_VALUE;
  public static final Refinement NONE = new Refinement(false, "", null, null, 0, UNBOUNDED);
  public static final Refinement NOT_NULL = NONE.withNotNull(true);

  /** Characters after which a prefix may end. */
  private static final String DELIMITERS = "-_:;/\\,.(){}[]|?!~ \t@#$%^&*+\"'";

  /** One end of a range of numbers. */
  public record Bound(NumberValue value, boolean inclusive) {}

  /** What is certain about any value, known or not. Looks through marks. */
  public static Refinement of(Value value) {
    return switch (value.unmarked()) {
      case UnknownValue unknown -> unknown.refinement();
      case NullValue _ -> NONE;
      case StringValue string -> NOT_NULL.withFullPrefix(string.text());
      case NumberValue number -> NOT_NULL.withLower(number, true).withUpper(number, true);
      // Unknown members of a set may turn out equal.
      case SetValue set when !set.isWhollyKnown() -> NOT_NULL.withLength(1, set.elements().size());
      case SequenceValue sequence ->
          NOT_NULL.withLength(sequence.elements().size(), sequence.elements().size());
      case MappingValue mapping ->
          NOT_NULL.withLength(mapping.entries().size(), mapping.entries().size());
      default -> NOT_NULL;
    };
  }

  public Refinement withNotNull(boolean value) {
    return new Refinement(value, prefix, lower, upper, minLength, maxLength);
  }

  /** Sets the prefix, less a last character that could combine with the text that follows. */
  public Refinement withPrefix(String text) {
    String normal = StringValue.normalize(text);
    String last = Graphemes.last(normal);
    boolean safe = last.length() == 1 && DELIMITERS.contains(last);
    return withFullPrefix(safe ? normal : normal.substring(0, normal.length() - last.length()));
  }

  /** Sets a prefix that is certain to the last character. */
  public Refinement withFullPrefix(String text) {
    return new Refinement(notNull, text, lower, upper, minLength, maxLength);
  }

  public Refinement withLower(NumberValue value, boolean inclusive) {
    Bound bound = value.isInfinite() && value.signum() < 0 ? null : new Bound(value, inclusive);
    return new Refinement(notNull, prefix, bound, upper, minLength, maxLength);
  }

  public Refinement withUpper(NumberValue value, boolean inclusive) {
    Bound bound = value.isInfinite() && value.signum() > 0 ? null : new Bound(value, inclusive);
    return new Refinement(notNull, prefix, lower, bound, minLength, maxLength);
  }

  public Refinement withLength(int min, int max) {
    return new Refinement(notNull, prefix, lower, upper, min, max);
  }

  /** Whether the facts rule out that the unknown turns out to be this value. */
  public boolean excludes(Value value) {
    return switch (value.unmarked()) {
      case UnknownValue _ -> false;
      case NullValue _ -> notNull;
      case StringValue string -> !string.text().startsWith(prefix);
      case NumberValue number ->
          (lower != null && number.compareTo(lower.value) < (lower.inclusive ? 0 : 1))
              || (upper != null && number.compareTo(upper.value) > (upper.inclusive ? 0 : -1));
      default -> {
        Refinement other = of(value);
        yield other.maxLength < minLength || other.minLength > maxLength;
      }
    };
  }

  /** Keeps the facts that apply to the type, and gives a known value where they decide it. */
  Value valueOf(Type type) {
    Refinement base = notNull ? NOT_NULL : NONE;
    if (type == Type.ANY) {
      return Value.DYNAMIC;
    }
    if (type == Type.STRING) {
      return new UnknownValue(type, base.withFullPrefix(prefix));
    }
    if (type == Type.NUMBER) {
      return notNull && lower != null && lower.inclusive && lower.equals(upper)
          ? lower.value
          : new UnknownValue(type, new Refinement(notNull, "", lower, upper, 0, UNBOUNDED));
    }
    if (!(type instanceof Type.CollectionType collection)) {
      return new UnknownValue(type, base);
    }
    if (notNull && minLength == maxLength) {
      Type element = collection.element();
      List<Value> unknowns = Collections.nCopies(minLength, Value.unknown(element));
      if (type instanceof ListType list) {
        return new ListValue(list, unknowns);
      }
      if (type instanceof SetType && minLength <= 1) {
        return Value.set(element, unknowns);
      }
      if (minLength == 0) {
        return Value.map(element, NameMap.of());
      }
    }
    return new UnknownValue(type, base.withLength(minLength, maxLength));
  }
}
