package dev.loam.install.origin;

import dev.loam.model.address.ProviderSource;
import dev.loam.model.version.Version;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A place that offers providers. */
public interface Origin {
  /** Empty if it has no such provider. */
  Set<Version> versions(ProviderSource source) throws IOException;

  /** Null if it has no package of this version for the platform. */
  @Nullable Offer offer(ProviderSource source, Version version, String platform) throws IOException;

  /** Whether this is the provider's own registry, and no mirror. */
  default boolean isRegistry() {
    return false;
  }

  /** What to call it in a message. */
  String describe(ProviderSource source);
}
