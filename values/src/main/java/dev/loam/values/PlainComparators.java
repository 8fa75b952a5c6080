package dev.loam.values;

import java.util.Comparator;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

/**
 * What the build puts in the place of the methods of these names in {@link Comparator} and {@link
 * Map.Entry}. Theirs are serialisable lambdas, which the start-up cache does not keep, so each
 * would be generated anew.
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

  public static <T> Comparator<T> comparingLong(ToLongFunction<T> key) {
    return (one, other) -> Long.compare(key.applyAsLong(one), key.applyAsLong(other));
  }

  public static <T> Comparator<T> comparingDouble(ToDoubleFunction<T> key) {
    return (one, other) -> Double.compare(key.applyAsDouble(one), key.applyAsDouble(other));
  }

  public static <K extends Comparable<K>, V> Comparator<Map.Entry<K, V>> comparingByKey() {
    return comparing(Map.Entry::getKey);
  }

  public static <K, V> Comparator<Map.Entry<K, V>> comparingByKey(Comparator<K> order) {
    return comparing(Map.Entry::getKey, order);
  }

  public static <K, V extends Comparable<V>> Comparator<Map.Entry<K, V>> comparingByValue() {
    return comparing(Map.Entry::getValue);
  }

  public static <K, V> Comparator<Map.Entry<K, V>> comparingByValue(Comparator<V> order) {
    return comparing(Map.Entry::getValue, order);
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

  public static <T> Comparator<T> thenComparingLong(Comparator<T> first, ToLongFunction<T> key) {
    return thenComparing(first, comparingLong(key));
  }

  public static <T> Comparator<T> thenComparingDouble(
      Comparator<T> first, ToDoubleFunction<T> key) {
    return thenComparing(first, comparingDouble(key));
  }
}
