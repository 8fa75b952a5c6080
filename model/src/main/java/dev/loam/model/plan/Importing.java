package dev.loam.model.plan;

import dev.loam.values.Value;
import org.jspecify.annotations.Nullable;

/**
 * How an object is adopted: by id, or by an identity that is null otherwise.
 *
 * @param generatedConfig the resource block written for it, where it had none
 */
public record Importing(@Nullable String id, Value identity, @Nullable String generatedConfig) {}
