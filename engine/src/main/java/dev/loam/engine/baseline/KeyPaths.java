package dev.loam.engine.baseline;

import static java.util.Objects.requireNonNullElse;

import dev.loam.values.BoolValue;
import dev.loam.values.MappingValue;
import dev.loam.values.NumberValue;
import dev.loam.values.ObjectValue;
import dev.loam.values.SequenceValue;
import dev.loam.values.SetValue;
import dev.loam.values.StringValue;
import dev.loam.values.UnknownValue;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import dev.loam.values.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Paths as plain keys, in which an attribute, a map's key and a position are all alike. */
public final class KeyPaths {
  private KeyPaths() {}

  /** Null for what cannot be a key, or is not known. */
  public static @Nullable String key(Value value) {
    return switch (value.unmarked()) {
      case StringValue(String text) -> text;
      case NumberValue number -> number.toPlainString();
      case BoolValue bool -> String.valueOf(bool.value());
      default -> null;
    };
  }

  /** As far as the first step that is no plain key. */
  public static List<String> of(ValuePath path) {
    List<String> keys = new ArrayList<>();
    for (ValuePath.Step step : path.steps()) {
      if (!(key(ValuePath.keyOf(step)) instanceof String key)) {
        break;
      }
      keys.add(key);
    }
    return keys;
  }

  public static List<String> join(List<String> first, List<String> second) {
    return second.isEmpty() ? first : Stream.concat(first.stream(), second.stream()).toList();
  }

  public static List<String> rest(List<String> path) {
    return path.isEmpty() ? path : path.subList(1, path.size());
  }

  /** Null if there is no such part. That of an unknown is unknown. */
  public static @Nullable Value child(Value container, String key) {
    Value child =
        switch (container.unmarked()) {
          case UnknownValue _ -> Value.DYNAMIC;
          case MappingValue mapping -> mapping.entries().get(key);
          case SetValue set -> set.contains(Value.of(key)) ? Value.of(key) : null;
          case SequenceValue sequence
              when position(key) >= 0 && position(key) < sequence.elements().size() ->
              sequence.elements().get(position(key));
          default -> null;
        };
    return child == null ? null : child.withMarks(container.marks());
  }

  /** Negative for a key that is none. */
  public static int position(String key) {
    return !key.isEmpty()
            && key.length() < 10
            && key.chars().allMatch(digit -> digit >= '0' && digit <= '9')
        ? Integer.parseInt(key)
        : -1;
  }

  public static @Nullable Value find(@Nullable Value value, List<String> path) {
    Value part = value;
    for (String key : path) {
      part = part == null ? null : child(part, key);
    }
    return part;
  }

  /** The keys of a map, an object, a list or a tuple, in the order of their values. */
  public static List<String> keys(Value container) {
    return container.unmarked() instanceof MappingValue mapping
        ? List.copyOf(mapping.entries().keySet())
        : IntStream.range(0, Values.children(container).size()).mapToObj(String::valueOf).toList();
  }

  /**
   * The paths of the smallest parts that differ. They stop at sets, marks, unknowns and lists of
   * another length.
   */
  public static List<ValuePath> differences(Value before, Value after, ValuePath start) {
    List<ValuePath> found = new ArrayList<>();
    differences(start.find(before), start.find(after), start, found);
    return found;
  }

  private static void differences(
      @Nullable Value before, @Nullable Value after, ValuePath path, List<ValuePath> found) {
    Value old = requireNonNullElse(before, Value.NULL);
    Value now = requireNonNullElse(after, Value.NULL);
    if ((old.isNull() && now.isNull()) || old.unmarkedDeep().equals(now.unmarkedDeep())) {
      return;
    }
    int count = found.size();
    if ((old instanceof MappingValue && (now instanceof MappingValue || now.isNull()))
        || (now instanceof MappingValue && old.isNull())) {
      Set<String> keys = new TreeSet<>(keys(old));
      keys.addAll(keys(now));
      boolean object = (now.isNull() ? old : now) instanceof ObjectValue;
      keys.forEach(key ->
          differences(
              child(old, key),
              child(now, key),
              object ? path.attribute(key) : path.key(key),
              found));
    } else if (old instanceof SequenceValue
        && now instanceof SequenceValue
        && !(old instanceof SetValue || now instanceof SetValue)
        && old.elements().size() == now.elements().size()) {
      for (int i = 0; i < now.elements().size(); i++) {
        differences(old.elements().get(i), now.elements().get(i), path.index(i), found);
      }
    }
    if (found.size() == count) {
      found.add(path);
    }
  }

  /**
   * Whether two parts are the same but for their types, and for the ways in which providers say
   * "nothing".
   */
  public static boolean alike(@Nullable Value first, @Nullable Value second) {
    return Objects.equals(gist(first), gist(second));
  }

  private static @Nullable Object gist(@Nullable Value value) {
    if (value == null || value.isNull()) {
      return null;
    }
    if (!value.isKnown()) {
      return new Object();
    }
    if (key(value) instanceof String text) {
      return text.isEmpty() || text.equals("false") || text.equals("0") ? null : text;
    }
    List<String> keys = keys(value);
    List<Value> children = Values.children(value);
    Map<String, Object> parts = new HashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      if (gist(children.get(i)) instanceof Object part) {
        parts.put(keys.get(i), part);
      }
    }
    return parts.isEmpty() ? null : parts;
  }
}
