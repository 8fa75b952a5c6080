package dev.loam.hcl.syntax;

import dev.loam.values.Internal;

/** A free reference with a computed index straight after it, whose key needs no loop's names. */
@Internal
public record Indexing(Traversal collection, Expression key) {}
