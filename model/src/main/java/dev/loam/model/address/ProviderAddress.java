package dev.loam.model.address;

import org.jspecify.annotations.Nullable;

/** One configuration of a provider. It prints as state files spell it. */
public record ProviderAddress(ModulePath module, ProviderSource source, @Nullable String alias) {
  @Override
  public String toString() {
    return module.qualify("provider[\"" + source + "\"]" + (alias == null ? "" : "." + alias));
  }
}
