package dev.loam.hcl.syntax;

import dev.loam.hcl.source.Range;

/** {@code name = expression} */
public record Attribute(String name, Expression expression, Range nameRange, Range range) {}
