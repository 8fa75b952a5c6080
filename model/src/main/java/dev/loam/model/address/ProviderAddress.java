package dev.loam.model.address;

import org.jspecify.annotations.Nullable;

/**
 * One configuration of a provider. It prints as state files spell it.
 *
 * @param key names one instance of a configuration that has {@code for_each}
 */
public record ProviderAddress(
    ModulePath module, ProviderSource source, @Nullable String alias, InstanceKey key) {
  public ProviderAddress(ModulePath module, ProviderSource source, @Nullable String alias) {
    this(module, source, alias, InstanceKey.NONE);
  }

  public ProviderAddress instance(InstanceKey chosen) {
    return key.equals(chosen) ? this : new ProviderAddress(module, source, alias, chosen);
  }

  /** The block that this is an instance of. */
  public ProviderAddress configuration() {
    return instance(InstanceKey.NONE);
  }

  @Override
  public String toString() {
    return module.qualify(
        "provider[\"" + source + "\"]" + (alias == null ? "" : "." + alias) + key);
  }
}
