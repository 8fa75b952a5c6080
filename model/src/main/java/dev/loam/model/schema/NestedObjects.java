package dev.loam.model.schema;

import dev.loam.values.MapValue;
import dev.loam.values.MappingValue;
import dev.loam.values.NameMap;
import dev.loam.values.TupleValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Visits and rebuilds the objects inside a nested block or attribute, whatever its nesting. */
public final class NestedObjects {
  private NestedObjects() {}

  /** Gives each object in {@code value} with its path. A null or unknown value has none. */
  public static void forEach(
      Nesting nesting, Value value, ValuePath path, BiConsumer<ValuePath, Value> action) {
    if (value.isNull() || !value.isKnown()) {
      return;
    }
    switch (nesting) {
      case SINGLE, GROUP -> action.accept(path, value);
      case LIST -> {
        for (int i = 0; i < value.elements().size(); i++) {
          action.accept(path.index(i), value.elements().get(i));
        }
      }
      case SET -> value.elements().forEach(member -> action.accept(path.index(member), member));
      case MAP -> value.entries().forEach((key, object) -> action.accept(path.key(key), object));
    }
  }

  /**
   * Replaces each object in the unmarked {@code value}. The function also receives the object's
   * position or key, which is null for a single object or a set's member.
   */
  public static Value map(Nesting nesting, Value value, BiFunction<Value, Value, Value> change) {
    if (value.isNull() || !value.isKnown()) {
      return value;
    }
    if (nesting.isSingular()) {
      return change.apply(Value.NULL, value);
    }
    if (value instanceof MappingValue mapping) {
      NameMap<Value> changed =
          mapping.entries().mapValues((key, object) -> change.apply(Value.of(key), object));
      Type common = commonType(changed.values());
      if (value instanceof MapValue && changed.isEmpty()) {
        return value;
      }
      return value instanceof MapValue && common != null
          ? Value.map(common, changed)
          : Value.object(changed);
    }
    List<Value> changed = new ArrayList<>();
    for (Value object : value.elements()) {
      changed.add(
          change.apply(nesting == Nesting.SET ? Value.NULL : Value.of(changed.size()), object));
    }
    if (changed.isEmpty()) {
      return value;
    }
    Type common = commonType(changed);
    if (common == null || value instanceof TupleValue) {
      return Value.tuple(changed);
    }
    return nesting == Nesting.SET ? Value.set(common, changed) : Value.list(common, changed);
  }

  private static @Nullable Type commonType(Collection<Value> values) {
    Type common = null;
    for (Value value : values) {
      if (common != null && !common.equals(value.type())) {
        return null;
      }
      common = value.type();
    }
    return common;
  }
}
