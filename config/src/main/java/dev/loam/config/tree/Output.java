package dev.loam.config.tree;

import dev.loam.hcl.eval.TypeConstraint;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Traversal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An output value. */
public record Output(
    String name,
    Expression expression,
    @Nullable TypeConstraint type,
    @Nullable String description,
    boolean sensitive,
    boolean ephemeral,
    @Nullable String deprecated,
    @Nullable Range deprecatedRange,
    List<Traversal> dependsOn,
    List<Condition> preconditions,
    Range range) {}
