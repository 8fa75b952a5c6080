package dev.loam.engine.baseline;

import dev.loam.values.MapValue;
import dev.loam.values.MappingValue;
import dev.loam.values.Marks;
import dev.loam.values.SequenceValue;
import dev.loam.values.SetValue;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import dev.loam.values.Values;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Digests values, and their parts, without their types. For one thread. */
final class ValuePrints {
  /** Of one value, about this many parts are kept. */
  private static final int MOST_PARTS = 2_000;

  private final Salted salted;
  private final Predicate<String> secret;
  private final IdentityHashMap<Value, Long> known = new IdentityHashMap<>();

  /** {@code secret} tells the copies of secrets, which have no marks. */
  ValuePrints(Salted salted, Predicate<String> secret) {
    this.salted = salted;
    this.secret = secret;
  }

  static String label(Value primitive) {
    return primitive.isNull()
        ? "null"
        : (primitive instanceof StringValue ? "\"" : "=") + KeyPaths.key(primitive);
  }

  long of(Value value, SecretParts withheld) {
    if (withheld.isWhole()
        || value.marks() != Marks.NONE
        || !value.isKnown()
        || (value instanceof StringValue(String text) && secret.test(text))) {
      return Salted.SECRET;
    }
    if (!(value instanceof MappingValue || value instanceof SequenceValue)) {
      return salted.of(label(value));
    }
    if (withheld.isEmpty() && known.get(value) instanceof Long digest) {
      return digest;
    }
    List<String> keys = KeyPaths.keys(value);
    if ((value instanceof SetValue && !withheld.isEmpty())
        || (value instanceof MapValue && keys.stream().anyMatch(secret))) {
      return Salted.SECRET;
    }
    long digest = shape(value);
    List<Value> children = Values.children(value);
    for (int i = 0; i < children.size(); i++) {
      digest = Salted.join(digest, of(children.get(i), withheld.at(keys.get(i))));
    }
    if (withheld.isEmpty()) {
      known.put(value, digest);
    }
    return digest;
  }

  long shape(Value container) {
    return salted.of(
        container instanceof MappingValue mapping
            ? "{" + String.join("\0", mapping.entries().keySet())
            : "[" + container.elements().size());
  }

  /** A set's members have no names to be kept under. */
  static boolean hasParts(Value value) {
    return value instanceof MappingValue
        || (value instanceof SequenceValue && !(value instanceof SetValue));
  }

  /**
   * Adds the digests of the value's parts, the outermost first, and gives its own. A null part is
   * left out.
   */
  long write(Value whole, SecretParts withheld, Map<Long, Long> table) {
    record Part(Value value, SecretParts withheld, long digest) {}
    long digest = of(whole, withheld);
    Deque<Part> open = new ArrayDeque<>(List.of(new Part(whole, withheld, digest)));
    int room = MOST_PARTS;
    while (open.poll() instanceof Part part) {
      List<Value> children = Values.children(part.value());
      if (part.digest() == Salted.SECRET
          || !hasParts(part.value())
          || children.size() > room
          || table.putIfAbsent(salted.part(part.digest(), Salted.SHAPE), shape(part.value()))
              != null) {
        continue;
      }
      room -= children.size();
      List<String> keys = KeyPaths.keys(part.value());
      for (int i = 0; i < children.size(); i++) {
        SecretParts inner = part.withheld().at(keys.get(i));
        long child = of(children.get(i), inner);
        if (child == Salted.SECRET || !children.get(i).isNull()) {
          table.put(salted.part(part.digest(), "." + keys.get(i)), child);
          open.add(new Part(children.get(i), inner, child));
        }
      }
    }
    return digest;
  }
}
