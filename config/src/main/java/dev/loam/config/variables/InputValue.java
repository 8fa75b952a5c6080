package dev.loam.config.variables;

import dev.loam.hcl.source.Range;
import dev.loam.values.Value;
import org.jspecify.annotations.Nullable;

/**
 * The value given for a root variable, before conversion to its type.
 *
 * @param origin where it was set, in words that can follow "set": "by -var", "in prod.tfvars"
 */
public record InputValue(Value value, String origin, @Nullable Range range) {}
