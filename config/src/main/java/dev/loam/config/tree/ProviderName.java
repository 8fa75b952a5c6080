package dev.loam.config.tree;

import org.jspecify.annotations.Nullable;

/** A module's own name for a provider configuration, such as {@code aws.west}. */
public record ProviderName(String localName, @Nullable String alias) {
  @Override
  public String toString() {
    return alias == null ? localName : localName + "." + alias;
  }
}
