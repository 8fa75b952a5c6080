package dev.loam.values;

import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.RandomAccess;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** An immutable map from names, in code-point order. Derived maps share the array of names. */
public final class NameMap<V> extends AbstractMap<String, V> {
  /** Code-point order, which is also the order of the UTF-8 bytes. */
  @Internal public static final Comparator<String> ORDER = NameMap::compare;

  private static final int FEW = 8;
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
    if (keys.length > FEW) {
      return Math.max(-1, Arrays.binarySearch(keys, name, ORDER));
    }
    int index = keys.length - 1;
    while (index >= 0 && !keys[index].equals(name)) {
      index--;
    }
    return index;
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
  public void forEach(BiConsumer<? super String, ? super V> action) {
    for (int i = 0; i < keys.length; i++) {
      action.accept(keys[i], valueAt(i));
    }
  }

  @Override
  public List<V> values() {
    return new ValueList();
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
    private String[] keys = new String[4];
    private Object[] values = new Object[4];
    private int count;
    private boolean sorted = true;

    private Builder() {}

    public Builder<V> put(String name, V value) {
      return add(StringValue.normalize(name), value);
    }

    public Builder<V> putAll(Map<String, ? extends V> map) {
      if (map instanceof NameMap<?> names) {
        for (int i = 0; i < names.keys.length; i++) {
          add(names.keys[i], names.values[i]);
        }
      } else {
        map.forEach(this::put);
      }
      return this;
    }

    /** A few entries are kept in order as they come, which is cheaper than a sort. */
    private Builder<V> add(String key, Object value) {
      int at = count;
      while (sorted && at > 0) {
        int order = compare(keys[at - 1], key);
        if (order == 0) {
          values[at - 1] = value;
          return this;
        }
        if (order < 0) {
          break;
        }
        sorted = count <= FEW;
        at -= sorted ? 1 : 0;
      }
      if (count == keys.length) {
        keys = Arrays.copyOf(keys, 2 * count);
        values = Arrays.copyOf(values, 2 * count);
      }
      for (int i = count++; i > at; i--) {
        keys[i] = keys[i - 1];
        values[i] = values[i - 1];
      }
      keys[at] = key;
      values[at] = value;
      return this;
    }

    public NameMap<V> build() {
      if (!sorted) {
        List<Entry<String, Object>> entries = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
          entries.add(Map.entry(keys[i], values[i]));
        }
        entries.sort((left, right) -> compare(left.getKey(), right.getKey()));
        count = 0;
        sorted = true;
        entries.forEach(entry -> add(entry.getKey(), entry.getValue()));
      }
      return new NameMap<>(Arrays.copyOf(keys, count), Arrays.copyOf(values, count));
    }
  }

  private static int compare(String left, String right) {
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

  private final class ValueList extends AbstractList<V> implements RandomAccess {
    @Override
    public V get(int index) {
      return valueAt(index);
    }

    @Override
    public int size() {
      return values.length;
    }
  }
}
