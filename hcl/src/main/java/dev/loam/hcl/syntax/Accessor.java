package dev.loam.hcl.syntax;

import dev.loam.hcl.source.Range;
import dev.loam.values.Internal;
import java.util.List;

/** One thing written after a value to reach into it. */
@Internal
public sealed interface Accessor permits Traversal.Step, Accessor.ComputedIndex, Accessor.Splat {
  Range range();

  /** {@code [key]}, where the key is not a literal. */
  record ComputedIndex(Expression key, Range range) implements Accessor {}

  /** {@code [*]} or {@code .*}, with the accessors that it applies to each element. */
  record Splat(List<Accessor> each, Range range) implements Accessor {}
}
