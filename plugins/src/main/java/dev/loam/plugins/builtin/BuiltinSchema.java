package dev.loam.plugins.builtin;

import dev.loam.model.address.ResourceMode;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.Documentation;
import dev.loam.model.schema.FunctionSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.schema.ProviderSchema;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.values.NameMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the built-in provider declares. */
public final class BuiltinSchema implements ProviderSchema {
  public static final ProviderSchema INSTANCE = new BuiltinSchema();

  private BuiltinSchema() {}

  static AttributeSchema described(
      AttributeSchema attribute, String description, boolean markdown) {
    return new AttributeSchema(
        attribute.type(),
        null,
        attribute.required(),
        attribute.optional(),
        attribute.computed(),
        false,
        false,
        new Documentation(description, markdown, false, ""));
  }

  @Override
  public ObjectSchema configuration() {
    return ObjectSchema.EMPTY;
  }

  @Override
  public @Nullable ObjectSchema meta() {
    return null;
  }

  @Override
  public @Nullable ResourceSchema resource(ResourceMode mode, String type) {
    if (mode == ResourceMode.MANAGED && type.equals(TerraformData.TYPE)) {
      return TerraformData.SCHEMA;
    }
    return mode == ResourceMode.DATA && type.equals(RemoteState.TYPE) ? RemoteState.SCHEMA : null;
  }

  @Override
  public Set<String> types(ResourceMode mode) {
    return switch (mode) {
      case MANAGED -> Set.of(TerraformData.TYPE);
      case DATA -> Set.of(RemoteState.TYPE);
      case EPHEMERAL, ACTION, LIST -> Set.of();
    };
  }

  @Override
  public NameMap<FunctionSchema> functions() {
    return SourceFunctions.SCHEMAS;
  }
}
