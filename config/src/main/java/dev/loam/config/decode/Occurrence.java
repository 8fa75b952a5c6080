package dev.loam.config.decode;

import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Body;
import dev.loam.values.Marks;
import org.jspecify.annotations.Nullable;

/**
 * One nested block, as written or as made by a dynamic block.
 *
 * @param key its label, if blocks of its type form a map; null also where that is not known
 * @param marks those of the collection that it was made from, which its arguments take on
 * @param placeholder whether it stands for however many blocks an unknown collection will make
 */
record Occurrence(
    Body body, Scope scope, @Nullable String key, Marks marks, boolean placeholder, Range range) {}
