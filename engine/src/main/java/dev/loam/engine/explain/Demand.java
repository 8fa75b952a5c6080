package dev.loam.engine.explain;

import static java.util.Objects.requireNonNullElse;

import dev.loam.engine.baseline.KeyPaths;
import dev.loam.engine.baseline.Past.Depth;
import dev.loam.values.ListValue;
import dev.loam.values.MapValue;
import dev.loam.values.MappingValue;
import dev.loam.values.ObjectValue;
import dev.loam.values.SetValue;
import dev.loam.values.TupleValue;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The part of a value that a change is made from. */
record Demand(List<String> path, Depth depth) {
  static final Demand WHOLE = new Demand(List.of(), Depth.VALUE);
  static final Demand KEYS = new Demand(List.of(), Depth.KEYS);

  static Demand presence(String key) {
    return new Demand(List.of(key), Depth.PRESENCE);
  }

  @Nullable String first() {
    return path.isEmpty() ? null : path.getFirst();
  }

  /** What is asked of the first key's part, or of every part. */
  Demand inner() {
    return path.isEmpty() && depth == Depth.KEYS
        ? new Demand(path, Depth.PRESENCE)
        : new Demand(KeyPaths.rest(path), depth);
  }

  Demand under(List<String> keys) {
    return new Demand(KeyPaths.join(keys, path), depth);
  }

  /** Whether it is enough that there is a value. */
  boolean isMet() {
    return path.isEmpty() && depth == Depth.PRESENCE;
  }

  boolean isUnknown(Value value) {
    return KeyPaths.find(
                value,
                depth == Depth.PRESENCE ? path.subList(0, Math.max(0, path.size() - 1)) : path)
            instanceof Value part
        && !(depth == Depth.VALUE ? part.isWhollyKnown() : part.isKnown());
  }

  boolean differs(Value first, Value second) {
    return !Objects.equals(of(first), of(second));
  }

  private @Nullable Object of(Value value) {
    if (!(KeyPaths.find(value, path) instanceof Value part) || part.isNull()) {
      return null;
    }
    return switch (depth) {
      case VALUE -> part.unmarkedDeep();
      case KEYS -> part.unmarked() instanceof SetValue ? part.unmarkedDeep() : KeyPaths.keys(part);
      case PRESENCE -> true;
    };
  }

  /** The path as far as it can be named in this value. */
  ValuePath within(Value value) {
    ValuePath found = ValuePath.ROOT;
    Value part = value;
    for (String key : path) {
      if (!(part instanceof MappingValue
          || part instanceof ListValue
          || part instanceof TupleValue)) {
        break;
      }
      found =
          part instanceof ObjectValue
              ? found.attribute(key)
              : part instanceof MapValue ? found.key(key) : found.index(KeyPaths.position(key));
      part = requireNonNullElse(KeyPaths.child(part, key), Value.NULL);
    }
    return found;
  }
}
