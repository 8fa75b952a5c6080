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
}
