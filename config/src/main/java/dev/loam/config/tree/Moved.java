package dev.loam.config.tree;

import dev.loam.hcl.source.Range;
import dev.loam.model.address.Target;

/**
 * A moved block. Both ends are modules or both are managed resources, relative to the block's
 * module.
 */
public record Moved(Target from, Target to, Range range) {}
