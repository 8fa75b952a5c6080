package dev.loam.model.schema;

import org.jspecify.annotations.Nullable;

/** A resource type's schema. In an identity, "required" and "optional" are meant for import. */
public record ResourceSchema(
    long version, ObjectSchema object, long identityVersion, @Nullable ObjectSchema identity) {
  public static ResourceSchema of(ObjectSchema object) {
    return new ResourceSchema(0, object, 0, null);
  }
}
