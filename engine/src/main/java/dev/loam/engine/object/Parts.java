package dev.loam.engine.object;

import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.NestedObjects;
import dev.loam.model.schema.NestedSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.MarkedPath;
import dev.loam.values.Marks;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import dev.loam.values.Values;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Small questions about the parts of an object. */
public final class Parts {
  private Parts() {}

  /** Whether two unmarked values are known to be equal. */
  public static boolean same(Value left, Value right) {
    return Values.equal(left, right).equals(Value.TRUE);
  }

  /** A path as people write it. It stops at a set, whose members have no name and may be secret. */
  public static String spell(ValuePath path) {
    String text =
        new ValuePath(
                path.steps().stream()
                    .takeWhile(step ->
                        !(step instanceof ValuePath.Index(Value key))
                            || key.type() instanceof Type.Primitive)
                    .toList())
            .toString();
    return text.startsWith(".") ? text.substring(1) : text;
  }

  public static List<ValuePath> sensitivePaths(Value value) {
    return paths(value, Marks::sensitive);
  }

  public static List<ValuePath> ephemeralPaths(Value value) {
    return paths(value, Marks::ephemeral);
  }

  private static List<ValuePath> paths(Value value, Predicate<Marks> wanted) {
    return value.containsMarks()
        ? Values.markedPaths(value).stream()
            .filter(marked -> wanted.test(marked.marks()))
            .map(MarkedPath::path)
            .toList()
        : List.of();
  }

  public static boolean within(ValuePath path, List<ValuePath> roots) {
    return roots.stream().anyMatch(path::startsWith);
  }

  /** The first place where the value is unknown, if any. */
  public static @Nullable ValuePath firstUnknown(Value value) {
    if (value.isWhollyKnown()) {
      return null;
    }
    ValuePath path = ValuePath.ROOT;
    Value current = value;
    while (current.isKnown()) {
      List<Value> children = Values.children(current);
      int position = 0;
      while (children.get(position).isWhollyKnown()) {
        position++;
      }
      path = path.append(Values.stepTo(current, position));
      current = children.get(position);
    }
    return path;
  }

  /**
   * Rebuilds an unmarked object with each attribute, at any depth, passed through {@code change}.
   */
  public static Value mapAttributes(
      ObjectSchema schema, Value object, BiFunction<AttributeSchema, Value, Value> change) {
    if (object.isNull() || !object.isKnown()) {
      return object;
    }
    return Value.object(
        object
            .entries()
            .mapValues((name, member) -> {
              NestedSchema nested = schema.nested(name);
              Value inner =
                  nested == null
                      ? member
                      : NestedObjects.map(
                          nested.nesting(),
                          member,
                          (_, element) -> mapAttributes(nested.object(), element, change));
              return schema.attributes().get(name) instanceof AttributeSchema attribute
                  ? change.apply(attribute, inner)
                  : inner;
            }));
  }

  /** The unmarked object with the attributes that match set to null. */
  public static Value without(
      ObjectSchema schema, Value object, Predicate<AttributeSchema> unwanted) {
    return mapAttributes(
        schema,
        object,
        (attribute, value) -> unwanted.test(attribute) ? Value.nullOf(attribute.type()) : value);
  }

  /**
   * Puts empty collections where the old SDK answers null for blocks. Attributes are left alone.
   */
  public static Value repairBlocks(ObjectSchema schema, Value object) {
    if (object.isNull() || !object.isKnown() || schema.blocks().isEmpty()) {
      return object;
    }
    return Value.object(
        object
            .entries()
            .mapValues((name, member) -> {
              NestedSchema block = schema.blocks().get(name);
              if (block == null) {
                return member;
              }
              return member.isNull()
                  ? block.absentBlocks()
                  : NestedObjects.map(
                      block.nesting(),
                      member,
                      (_, element) -> repairBlocks(block.object(), element));
            }));
  }

  public static Value withoutWriteOnly(ObjectSchema schema, Value object) {
    return schema.writeOnlyPaths(object).isEmpty()
        ? object
        : without(schema, object, AttributeSchema::writeOnly);
  }
}
