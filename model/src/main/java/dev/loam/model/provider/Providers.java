package dev.loam.model.provider;

import dev.loam.model.address.ProviderSource;
import dev.loam.model.schema.Schemas;

/** Starts the providers that are installed. */
public interface Providers extends Schemas {
  /** A process that is not configured yet, which the caller closes. It may still be starting. */
  Provider start(ProviderSource source);
}
