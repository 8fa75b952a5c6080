package dev.loam.config.tree;

import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.address.Target;
import org.jspecify.annotations.Nullable;

/** An {@code override_resource}, {@code override_data} or {@code override_module} block. */
public record StandIn(
    Target target, @Nullable Expression values, boolean duringPlan, Range range) {}
