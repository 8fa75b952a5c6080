package dev.loam.engine.eval;

import static java.util.Objects.requireNonNullElse;

import dev.loam.config.tree.Repetition;
import dev.loam.model.address.InstanceKey;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The instances that {@code count} or {@code for_each} gives a block in one module instance. */
public sealed interface Expansion {
  record One() implements Expansion {}

  /** The block is not enabled. */
  record None() implements Expansion {}

  record Counted(int count) implements Expansion {}

  record Keyed(NameMap<Value> values) implements Expansion {}

  /** Instances that cannot be known. One placeholder without a key stands for them all. */
  record Undecided() implements Expansion {}

  /** What validation gives a block, whatever its arguments say. */
  static Expansion placeholder(Repetition repetition) {
    return repetition.hasKeys() ? new Undecided() : new One();
  }

  default List<InstanceKey> keys() {
    return switch (this) {
      case None _ -> List.of();
      case One _, Undecided _ -> List.of(InstanceKey.NONE);
      case Counted(int count) ->
          IntStream.range(0, count).<InstanceKey>mapToObj(InstanceKey.Index::new).toList();
      case Keyed(NameMap<Value> values) ->
          values.keySet().stream().<InstanceKey>map(InstanceKey.Name::new).toList();
    };
  }

  default boolean contains(InstanceKey key) {
    return switch (this) {
      case One _ -> key.equals(InstanceKey.NONE);
      case None _, Undecided _ -> false;
      case Counted(int count) ->
          key instanceof InstanceKey.Index(long index) && index >= 0 && index < count;
      case Keyed(NameMap<Value> values) ->
          key instanceof InstanceKey.Name(String name) && values.containsKey(name);
    };
  }

  /** The value of {@code each.value}. */
  default Value eachValue(InstanceKey key) {
    return this instanceof Keyed(NameMap<Value> values)
            && key instanceof InstanceKey.Name(String name)
        ? requireNonNullElse(values.get(name), Value.DYNAMIC)
        : Value.DYNAMIC;
  }

  /** The value of the block as a whole. */
  default Value gather(Function<InstanceKey, Value> instance) {
    return switch (this) {
      case One _ -> instance.apply(InstanceKey.NONE);
      case None _ -> Value.NULL;
      case Undecided _ -> Value.DYNAMIC;
      case Counted _ -> Value.tuple(keys().stream().map(instance).toList());
      case Keyed(NameMap<Value> values) ->
          Value.object(values.mapValues((name, _) -> instance.apply(new InstanceKey.Name(name))));
    };
  }
}
