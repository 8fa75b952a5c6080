package dev.loam.hcl.source;

import dev.loam.values.Internal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a provider had been given when it failed. It holds no sensitive value.
 *
 * @param arguments the plain values in the object's configuration, at any depth
 * @param provider the provider configuration, and where its block is
 * @param sources a sentence for each variable or object that feeds that configuration
 */
@Internal
public record Evidence(List<Argument> arguments, String provider, List<String> sources) {
  /**
   * One value that was sent.
   *
   * @param value as it may be shown; absent if it is sensitive
   * @param suspect whether the error points to it or resembles its name
   */
  public record Argument(String name, @Nullable String value, Range range, boolean suspect) {}
}
