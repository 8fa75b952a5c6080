package dev.loam.values;

import java.util.Comparator;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/**
 * What the build puts in the place of {@link Comparator}'s methods of the same names. Theirs are
 * serialisable lambdas, which the start-up cache does not keep, so each would be generated anew.
 */
@Internal
public final class PlainComparators {
  private PlainComparators() {}

  public static <T, K extends Comparable<K>> Comparator<T> comparing(Function<T, K> key) {
    return (one, other) -> key.apply(one).compareTo(key.apply(other));
  }

  public static <T, K> Comparator<T> comparing(Function<T, K> key, Comparator<K> order) {
    return (one, other) -> order.compare(key.apply(one), key.apply(other));
  }

  public static <T> Comparator<T> comparingInt(ToIntFunction<T> key) {
    return (one, other) -> Integer.compare(key.applyAsInt(one), key.applyAsInt(other));
  }

  public static <T> Comparator<T> thenComparing(Comparator<T> first, Comparator<T> second) {
    return (one, other) -> {
      int result = first.compare(one, other);
      return result == 0 ? second.compare(one, other) : result;
    };
  }

  public static <T, K extends Comparable<K>> Comparator<T> thenComparing(
      Comparator<T> first, Function<T, K> key) {
    return thenComparing(first, comparing(key));
  }

  public static <T, K> Comparator<T> thenComparing(
      Comparator<T> first, Function<T, K> key, Comparator<K> order) {
    return thenComparing(first, comparing(key, order));
  }

  public static <T> Comparator<T> thenComparingInt(Comparator<T> first, ToIntFunction<T> key) {
    return thenComparing(first, comparingInt(key));
  }
}
