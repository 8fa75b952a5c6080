package dev.loam.testing.mock;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.NestedObjects;
import dev.loam.model.schema.NestedSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.MappingValue;
import dev.loam.values.SequenceValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.convert.Conversions;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Fills in the computed attributes of one object.
 *
 * @param seed the same seed gives the same strings, so that an apply agrees with its plan
 */
record MadeUp(String seed) {
  private static final String ALPHABET = "abcdefghijklmnopqrstuvwxyz0123456789";
  private static final int STRING_LENGTH = 8;

  /** Makes every computed attribute that is null unknown. */
  static Value pending(ObjectSchema schema, Value object) {
    return fill(schema, object, Value.NULL, "", (type, _, _) -> Value.unknown(type));
  }

  /** Gives every computed attribute that is null a value. */
  Value complete(ObjectSchema schema, Value object, Value given) {
    return fill(schema, object, given, "", this::value);
  }

  private interface Filler {
    Value value(Type type, @Nullable Value given, String path);
  }

  private static Value fill(
      ObjectSchema schema, Value object, Value given, String path, Filler filler) {
    if (object.isNull() || !object.isKnown()) {
      return object;
    }
    return Value.object(
        object
            .entries()
            .mapValues((name, value) -> {
              Value part =
                  given instanceof MappingValue mapping ? mapping.entries().get(name) : null;
              if (schema.attributes().get(name) instanceof AttributeSchema attribute
                  && attribute.computed()
                  && value.isNull()) {
                return filler.value(attribute.type(), part, path + "." + name);
              }
              // One given object stands for every block of its type.
              return schema.nested(name) instanceof NestedSchema nested
                  ? NestedObjects.map(
                      nested.nesting(),
                      value,
                      (_, inner) ->
                          fill(
                              nested.object(),
                              inner,
                              requireNonNullElse(part, Value.NULL),
                              path + "." + name,
                              filler))
                  : value;
            }));
  }

  private Value value(Type type, @Nullable Value given, String path) {
    if (given == null) {
      return invent(type, path);
    }
    try {
      return Conversions.convert(padded(type, given, path), type);
    } catch (ValueException e) {
      throw new DiagnosticException(
          "Mocked value does not fit",
          "The value given for "
              + path.substring(1)
              + " must be "
              + type.describe()
              + ": "
              + e.describe()
              + ".");
    }
  }

  /** Adds the attributes that given objects leave out. */
  private Value padded(Type type, Value given, String path) {
    if (type instanceof Type.ObjectType object && given instanceof MappingValue mapping) {
      return Value.object(
          object
              .attributes()
              .mapValues((name, inner) ->
                  mapping.entries().get(name) instanceof Value part
                      ? padded(inner, part, path + "." + name)
                      : invent(inner, path + "." + name)));
    }
    if (type instanceof Type.MapType map && given instanceof MappingValue mapping) {
      return Value.object(
          mapping
              .entries()
              .mapValues((key, part) -> padded(map.element(), part, path + "." + key)));
    }
    if (type instanceof Type.CollectionType collection && given instanceof SequenceValue) {
      List<Value> parts = given.elements();
      return Value.tuple(
          IntStream.range(0, parts.size())
              .mapToObj(i -> padded(collection.element(), parts.get(i), path + "." + i))
              .toList());
    }
    return given;
  }

  private Value invent(Type type, String path) {
    return switch (type) {
      case Type.ListType list -> Value.list(list.element(), List.of());
      case Type.SetType set -> Value.set(set.element(), List.of());
      case Type.MapType map -> Value.map(map.element(), Map.of());
      case Type.ObjectType object ->
          Value.object(
              object.attributes().mapValues((name, inner) -> invent(inner, path + "." + name)));
      default ->
          type == Type.STRING
              ? Value.of(word(path))
              : type == Type.NUMBER
                  ? Value.of(0)
                  : type == Type.BOOL ? Value.of(false) : Value.nullOf(type);
    };
  }

  private String word(String path) {
    Random random =
        new Random(UUID.nameUUIDFromBytes((seed + path).getBytes(UTF_8)).getLeastSignificantBits());
    return random
        .ints(STRING_LENGTH, 0, ALPHABET.length())
        .mapToObj(i -> ALPHABET.substring(i, i + 1))
        .collect(Collectors.joining());
  }
}
