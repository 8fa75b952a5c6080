package dev.loam.model.schema;

import dev.loam.model.address.ResourceMode;
import dev.loam.values.NameMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that a provider declares. Large providers have thousands of types, so each is decoded when
 * first asked for.
 */
public interface ProviderSchema {
  ObjectSchema configuration();

  /** The schema of {@code provider_meta} blocks, if the provider takes them. */
  @Nullable ObjectSchema meta();

  @Nullable ResourceSchema resource(ResourceMode mode, String type);

  Set<String> types(ResourceMode mode);

  NameMap<FunctionSchema> functions();
}
