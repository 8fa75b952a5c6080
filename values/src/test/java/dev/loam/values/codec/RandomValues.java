package dev.loam.values.codec;

import dev.loam.values.NameMap;
import dev.loam.values.NumberValue;
import dev.loam.values.Refinement;
import dev.loam.values.Type;
import dev.loam.values.Type.ListType;
import dev.loam.values.Type.MapType;
import dev.loam.values.Type.ObjectType;
import dev.loam.values.Type.SetType;
import dev.loam.values.Type.TupleType;
import dev.loam.values.Value;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes types, and values of them, from a seed. */
final class RandomValues {
  private static final List<String> TEXTS = List.of("", "a", "type", "é😀", "<\"\\\n\0", "x-");

  private final Random random;
  private final boolean withUnknowns;

  RandomValues(long seed, boolean withUnknowns) {
    random = new Random(seed);
    this.withUnknowns = withUnknowns;
  }

  Type type(int depth) {
    return switch (random.nextInt(depth == 0 ? 3 : 9)) {
      case 0 -> Type.STRING;
      case 1 -> Type.NUMBER;
      case 2 -> Type.BOOL;
      case 3 -> Type.list(type(depth - 1));
      case 4 -> Type.set(type(depth - 1));
      case 5 -> Type.map(type(depth - 1));
      case 6 -> Type.tuple(some(() -> type(depth - 1)));
      default -> Type.object(named(() -> type(depth - 1)));
    };
  }

  Value value(Type type) {
    int chance = random.nextInt(10);
    if (chance == 0) {
      return Value.nullOf(type);
    }
    if (chance == 1 && withUnknowns) {
      Refinement facts = Refinement.NONE.withNotNull(random.nextBoolean());
      return Value.unknown(
          type,
          random.nextBoolean()
              ? facts
              : facts
                  .withPrefix(text())
                  .withLower(number(), random.nextBoolean())
                  .withLength(1, 5));
    }
    return switch (type) {
      case ListType list -> Value.list(list.element(), some(() -> value(list.element())));
      case SetType set -> Value.set(set.element(), some(() -> value(set.element())));
      case MapType map -> Value.map(map.element(), named(() -> value(map.element())));
      case TupleType tuple -> Value.tuple(tuple.elements().stream().map(this::value).toList());
      case ObjectType object ->
          Value.object(object.attributes().mapValues((_, attribute) -> value(attribute)));
      default ->
          type == Type.STRING
              ? Value.of(text())
              : type == Type.NUMBER ? number() : Value.of(random.nextBoolean());
    };
  }

  private NumberValue number() {
    return NumberValue.parse(
            (random.nextLong() >> random.nextInt(64)) + "e" + (random.nextInt(9) - 4))
        .orElseThrow();
  }

  private String text() {
    return TEXTS.get(random.nextInt(TEXTS.size()));
  }

  private <T> List<T> some(Supplier<T> supplier) {
    return Stream.generate(supplier).limit(random.nextInt(4)).toList();
  }

  private <T> Map<String, T> named(Supplier<T> supplier) {
    NameMap.Builder<T> entries = NameMap.builder();
    some(supplier).forEach(entry -> entries.put(text(), entry));
    return entries.build();
  }
}
