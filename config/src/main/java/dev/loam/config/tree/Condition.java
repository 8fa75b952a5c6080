package dev.loam.config.tree;

import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Expression;

/** A validation, precondition, postcondition or assertion. */
public record Condition(Expression test, Expression message, Range range) {}
