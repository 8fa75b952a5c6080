package dev.loam.storage.remote;

import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.Documentation;
import dev.loam.model.schema.NestedSchema;
import dev.loam.model.schema.Nesting;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Builds the schema of a backend block. Settings are optional unless called required. */
public final class SettingsSchema {
  private final Map<String, AttributeSchema> attributes = new HashMap<>();
  private final Map<String, NestedSchema> blocks = new HashMap<>();

  public SettingsSchema required(String... names) {
    return add(AttributeSchema.required(Type.STRING), names);
  }

  public SettingsSchema texts(String... names) {
    return of(Type.STRING, names);
  }

  /** Read these with {@link Settings#secret}. */
  public SettingsSchema secrets(String... names) {
    return add(
        new AttributeSchema(Type.STRING, null, false, true, false, true, false, Documentation.NONE),
        names);
  }

  public SettingsSchema of(Type type, String... names) {
    return add(AttributeSchema.optional(type), names);
  }

  /** An argument whose value is an object with settings of its own. */
  public SettingsSchema nested(String name, SettingsSchema inner) {

    ObjectSchema object = inner.build();
    return add(
        new AttributeSchema(
            object.type(),
            new NestedSchema(Nesting.SINGLE, object, 0, 0),
            false,
            true,
            false,
            false,
            false,
            Documentation.NONE),
        name);
  }

  /** A nested block, which may be left out. */
  public SettingsSchema block(String name, SettingsSchema inner) {
    blocks.put(name, new NestedSchema(Nesting.SINGLE, inner.build(), 0, 0));
    return this;
  }

  private SettingsSchema add(AttributeSchema attribute, String... names) {
    Arrays.stream(names).forEach(name -> attributes.put(name, attribute));
    return this;
  }

  public ObjectSchema build() {
    return new ObjectSchema(NameMap.copyOf(attributes), NameMap.copyOf(blocks), Documentation.NONE);
  }
}
