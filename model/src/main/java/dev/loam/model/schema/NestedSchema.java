package dev.loam.model.schema;

import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.List;
import java.util.Map;

/** A type of nested block, or the inside of a nested attribute. A limit of zero means none. */
public record NestedSchema(
    Nesting nesting, ObjectSchema object, long minimumItems, long maximumItems) {
  /** The type of a nested attribute. */
  public Type attributeType() {
    return switch (nesting) {
      case SINGLE, GROUP -> object.type();
      case LIST -> Type.list(object.type());
      case SET -> Type.set(object.type());
      case MAP -> Type.map(object.type());
    };
  }

  /**
   * The type of nested blocks. Those that may differ in type form a tuple or an object, which only
   * "any" describes.
   */
  public Type blockType() {
    return (nesting == Nesting.LIST || nesting == Nesting.MAP) && object.type().hasAny()
        ? Type.ANY
        : attributeType();
  }

  /** The value when no such block is written. */
  public Value absentBlocks() {
    return switch (nesting) {
      case SINGLE -> Value.nullOf(object.type());
      case GROUP -> object.emptyValue();
      case LIST ->
          object.type().hasAny() ? Value.tuple(List.of()) : Value.list(object.type(), List.of());
      case SET -> Value.set(object.type(), List.of());
      case MAP ->
          object.type().hasAny() ? Value.object(Map.of()) : Value.map(object.type(), Map.of());
    };
  }
}
