package dev.loam.run.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.hcl.format.Literals;
import dev.loam.values.BoolValue;
import dev.loam.values.ListValue;
import dev.loam.values.MapValue;
import dev.loam.values.NumberValue;
import dev.loam.values.ObjectValue;
import dev.loam.values.Quoting;
import dev.loam.values.SetValue;
import dev.loam.values.StringValue;
import dev.loam.values.TupleValue;
import dev.loam.values.Value;
import dev.loam.values.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.CRC32;

/** The number by which the peers tell whether a backend block has changed. */
final class BackendHash {
  private BackendHash() {}

  static long of(BackendChoice block) {
    return of(block.forPeers(), Set.of());
  }

  /** As a peer whose backend has the settings {@code known} would work it out. */
  static long of(BackendChoice block, Set<String> known) {
    Map<String, Value> settings = new HashMap<>(block.settings().entries());
    if (!known.isEmpty()) {
      settings.values().removeIf(Value::isNull);
      known.forEach(name -> settings.putIfAbsent(name, Value.NULL));
    }
    CRC32 sum = new CRC32();
    sum.update(
        text(Value.tuple(List.of(Value.of(block.type()), Value.object(settings)))).getBytes(UTF_8));
    return sum.getValue();
  }

  private static String text(Value value) {
    return switch (value) {
      case StringValue(String text) -> Quoting.DISPLAY.quote(text);
      case BoolValue _ -> value.equals(Value.of(true)) ? "T" : "F";
      case NumberValue _ -> Literals.write(value);
      case MapValue _ ->
          value.entries().entrySet().stream()
              .map(entry ->
                  Quoting.DISPLAY.quote(entry.getKey()) + ":" + text(entry.getValue()) + ";")
              .collect(Collectors.joining("", "{", "}"));
      case ListValue _, SetValue _ -> "[" + children(value) + "]";
      case ObjectValue _, TupleValue _ -> "<" + children(value) + ">";
      default -> "~";
    };
  }

  private static String children(Value value) {
    return Values.children(value).stream()
        .map(child -> text(child) + ";")
        .collect(Collectors.joining());
  }
}
