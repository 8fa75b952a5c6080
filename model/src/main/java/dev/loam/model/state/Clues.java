package dev.loam.model.state;

import dev.loam.values.MappingValue;
import dev.loam.values.MarkedValue;
import dev.loam.values.NameMap;
import dev.loam.values.SequenceValue;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import dev.loam.values.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The arguments by which people can recognise an object that a create may have left. */
public final class Clues {
  /** About how many characters one argument may take. Nobody searches by a longer one. */
  private static final int LONGEST = 1000;

  private Clues() {}

  /**
   * Leaves out whatever is marked, unknown, null, empty or long. What is left has the types that
   * JSON implies.
   */
  public static NameMap<Value> of(Value object) {
    Map<String, Value> clues = new HashMap<>();
    if (object instanceof MappingValue) {
      object
          .entries()
          .forEach((name, argument) -> {
            if (plain(argument) instanceof Value clue && size(clue) <= LONGEST) {
              clues.put(name, clue);
            }
          });
    }
    return NameMap.copyOf(clues);
  }

  private static @Nullable Value plain(Value value) {
    if (value instanceof MarkedValue || !value.isKnown() || value.isNull()) {
      return null;
    }
    if (value instanceof MappingValue) {
      NameMap<Value> entries = of(value);
      return entries.isEmpty() ? null : Value.object(entries);
    }
    if (value instanceof SequenceValue) {
      List<Value> elements =
          Values.children(value).stream().map(Clues::plain).filter(Objects::nonNull).toList();
      return elements.isEmpty() ? null : Value.tuple(elements);
    }
    return size(value) > LONGEST ? null : value;
  }

  private static long size(Value value) {
    return value instanceof StringValue
        ? value.asString().length()
        : Values.children(value).stream().mapToLong(child -> 8 + size(child)).sum();
  }

  /** How many of the clues these attributes bear out, less those that they contradict. */
  public static int likeness(NameMap<Value> clues, NameMap<Value> attributes) {
    return clues.entrySet().stream()
        .filter(clue -> attributes.containsKey(clue.getKey()))
        .mapToInt(clue -> clue.getValue().equals(attributes.get(clue.getKey())) ? 1 : -1)
        .sum();
  }
}
