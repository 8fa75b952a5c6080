package dev.loam.config.tree;

import dev.loam.hcl.source.Range;
import dev.loam.model.address.ResourceName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A check block. */
public record CheckBlock(
    String name, @Nullable ResourceName data, List<Condition> assertions, Range range) {}
