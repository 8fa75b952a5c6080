package dev.loam.model.schema;

import dev.loam.values.Type;
import org.jspecify.annotations.Nullable;

/**
 * One attribute of an object.
 *
 * @param type the type of its values; with {@code nested}, the type that it implies
 * @param nested the attributes inside it, where the provider describes them one by one
 */
public record AttributeSchema(
    Type type,
    @Nullable NestedSchema nested,
    boolean required,
    boolean optional,
    boolean computed,
    boolean sensitive,
    boolean writeOnly,
    Documentation documentation) {
  public static AttributeSchema required(Type type) {
    return new AttributeSchema(type, null, true, false, false, false, false, Documentation.NONE);
  }

  public static AttributeSchema optional(Type type) {
    return new AttributeSchema(type, null, false, true, false, false, false, Documentation.NONE);
  }

  public static AttributeSchema computed(Type type) {
    return new AttributeSchema(type, null, false, false, true, false, false, Documentation.NONE);
  }

  /** Whether only the provider may set it. */
  public boolean readOnly() {
    return computed && !optional;
  }

  /** Its type, in which the nested attributes that are not required may be left out. */
  public Type writtenType() {
    if (nested == null) {
      return type;
    }
    Type object = nested.object().writtenType();
    return type instanceof Type.CollectionType collection ? collection.withElement(object) : object;
  }
}
