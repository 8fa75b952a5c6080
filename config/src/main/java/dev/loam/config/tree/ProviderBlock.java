package dev.loam.config.tree;

import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Body;
import dev.loam.model.address.ProviderAddress;

/** A provider block. The body is without {@code alias} and {@code version}. */
public record ProviderBlock(ProviderName name, ProviderAddress address, Body body, Range range) {}
