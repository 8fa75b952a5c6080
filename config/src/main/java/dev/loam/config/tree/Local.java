package dev.loam.config.tree;

import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Expression;

/** A local value. */
public record Local(String name, Expression expression, Range range) {}
