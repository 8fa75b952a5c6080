package dev.loam.values;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** An immutable map from names, in code-point order. Derived maps share the array of names. */
public final class NameMap<V> extends AbstractMap<String, V> {
  /** Code-point order, which is also the order of the UTF-8 bytes. */
  @Internal public static final Comparator<String> ORDER = new CodePointOrder();

  private static final NameMap<Object> EMPTY = new NameMap<>(new String[0], new Object[0]);

  private final String[] keys;
  private final Object[] values;

  private NameMap(String[] keys, Object[] values) {
    this.keys = keys;
    this.values = values;
  }

  @SuppressWarnings("unchecked")
  public static <V> NameMap<V> of() {
    return (NameMap<V>) EMPTY;
  }

  @SuppressWarnings("unchecked")
  public static <V> NameMap<V> copyOf(Map<String, ? extends V> map) {
    if (map instanceof NameMap<?> names) {
      return (NameMap<V>) names;
    }
    return new Builder<V>().putAll(map).build();
  }

  @Internal
  public static <V> Builder<V> builder() {
    return new Builder<>();
  }

  @Override
  public int size() {
    return keys.length;
  }

  @Internal
  public String keyAt(int index) {
    return keys[index];
  }

  @SuppressWarnings("unchecked")
  @Internal
  public V valueAt(int index) {
    return (V) values[index];
  }

  /** The position of a name, or -1. */
  @Internal
  public int indexOf(String name) {
    return Math.max(-1, Arrays.binarySearch(keys, name, ORDER));
  }

  @Override
  public @Nullable V get(@Nullable Object name) {
    int index = name instanceof String text ? indexOf(text) : -1;
    return index < 0 ? null : valueAt(index);
  }

  @Override
  public boolean containsKey(@Nullable Object name) {
    return name instanceof String text && indexOf(text) >= 0;
  }

  @Internal
  public boolean hasSameKeys(NameMap<?> other) {
    return Arrays.equals(keys, other.keys);
  }

  @Internal
  public <W> NameMap<W> mapValues(BiFunction<String, ? super V, ? extends W> function) {
    Object[] mapped = new Object[keys.length];
    for (int i = 0; i < keys.length; i++) {
      mapped[i] = function.apply(keys[i], valueAt(i));
    }
    return new NameMap<>(keys, mapped);
  }

  /** The same names with other values, given in the order of the names. */
  @Internal
  public <W> NameMap<W> withValues(List<? extends W> replacements) {
    if (replacements.size() != keys.length) {
      throw new IllegalArgumentException("one value is needed for each name");
    }
    return new NameMap<>(keys, replacements.toArray());
  }

  @Internal
  public NameMap<V> with(String name, V value) {
    int index = indexOf(name);
    if (index < 0) {
      return new Builder<V>().putAll(this).put(name, value).build();
    }
    Object[] copy = values.clone();
    copy[index] = value;
    return new NameMap<>(keys, copy);
  }

  @Override
  @SuppressWarnings("unchecked")
  public List<V> values() {
    return (List<V>) Collections.unmodifiableList(Arrays.asList(values));
  }

  @Override
  public Set<Entry<String, V>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public int size() {
        return keys.length;
      }

      @Override
      public Iterator<Entry<String, V>> iterator() {
        return new Iterator<>() {
          private int next;

          @Override
          public boolean hasNext() {
            return next < keys.length;
          }

          @Override
          public Entry<String, V> next() {
            if (!hasNext()) {
              throw new NoSuchElementException();
            }
            return Map.entry(keys[next], valueAt(next++));
          }
        };
      }
    };
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof NameMap<?> names
        ? hasSameKeys(names) && Arrays.equals(values, names.values)
        : super.equals(other);
  }

  @Override
  public int hashCode() {
    int hash = 0;
    for (int i = 0; i < keys.length; i++) {
      hash += keys[i].hashCode() ^ values[i].hashCode();
    }
    return hash;
  }

  /** Collects entries in any order. Names are normalised, and a later entry wins. */
  @Internal
  public static final class Builder<V> {
    private final List<Entry<String, V>> entries = new ArrayList<>();
    private boolean sorted = true;

    private Builder() {}

    public Builder<V> put(String name, V value) {
      String key = StringValue.normalize(name);
      sorted = sorted && (entries.isEmpty() || ORDER.compare(entries.getLast().getKey(), key) <= 0);
      entries.add(Map.entry(key, value));
      return this;
    }

    public Builder<V> putAll(Map<String, ? extends V> map) {
      for (Entry<String, ? extends V> entry : map.entrySet()) {
        put(entry.getKey(), entry.getValue());
      }
      return this;
    }

    public NameMap<V> build() {
      if (!sorted) {
        entries.sort(Entry.comparingByKey(ORDER));
        sorted = true;
      }
      String[] keys = new String[entries.size()];
      Object[] values = new Object[entries.size()];
      int count = 0;
      for (Entry<String, V> entry : entries) {
        if (count > 0 && keys[count - 1].equals(entry.getKey())) {
          count--;
        }
        keys[count] = entry.getKey();
        values[count++] = entry.getValue();
      }
      return count == keys.length
          ? new NameMap<>(keys, values)
          : new NameMap<>(Arrays.copyOf(keys, count), Arrays.copyOf(values, count));
    }
  }

  private static final class CodePointOrder implements Comparator<String> {
    @Override
    public int compare(String left, String right) {
      int shared = Math.min(left.length(), right.length());
      for (int i = 0; i < shared; i++) {
        char a = left.charAt(i);
        char b = right.charAt(i);
        if (a != b) {
          return rank(a) - rank(b);
        }
      }
      return left.length() - right.length();
    }

    private static int rank(char unit) {
      return Character.isSurrogate(unit) ? unit + 0x10000 : unit;
    }
  }
}
