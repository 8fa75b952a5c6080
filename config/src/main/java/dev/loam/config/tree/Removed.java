package dev.loam.config.tree;

import dev.loam.hcl.source.Range;
import dev.loam.model.address.Target;
import java.util.List;

/** A removed block. The address has no keys, and is relative to the block's module. */
public record Removed(
    Target from, boolean destroy, List<ProvisionerBlock> provisioners, Range range) {}
