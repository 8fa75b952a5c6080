package dev.loam.engine.eval;

import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.provider.Provider;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.values.Value;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a test puts in the place of providers and modules. */
public interface StandIns {
  StandIns NONE = new StandIns() {};

  /** Whether nothing real is asked of this configuration, so that it needs no settings. */
  default boolean isMocked(ProviderAddress address) {
    return false;
  }

  /** Settings to use instead of those in the provider's block. The address may have a key. */
  default @Nullable Value settings(ProviderAddress address, ObjectSchema schema) {
    return null;
  }

  /** Who answers for one object. */
  default Provider provider(
      InstanceAddress object, ProviderAddress address, ResourceSchema schema, Provider real) {
    return real;
  }

  /** Whether the module, or one above it, has an instance with {@link #outputs}. */
  default boolean replaces(ModulePath module) {
    return false;
  }

  /** The outputs of a module instance in which nothing is to be worked out. */
  default @Nullable Map<String, Value> outputs(ModuleInstance module) {
    return null;
  }
}
