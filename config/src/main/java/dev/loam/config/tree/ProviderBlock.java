package dev.loam.config.tree;

import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.address.ProviderAddress;
import org.jspecify.annotations.Nullable;

/** A provider block. The body is without its meta-arguments. */
public record ProviderBlock(
    ProviderName name,
    ProviderAddress address,
    Body body,
    @Nullable Expression forEach,
    Range range) {}
