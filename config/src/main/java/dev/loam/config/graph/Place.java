package dev.loam.config.graph;

import dev.loam.config.tree.Repetition;
import org.jspecify.annotations.Nullable;

/**
 * Which of the context-bound names an expression may use.
 *
 * @param check the check block whose own data source it may read
 */
public record Place(boolean count, boolean each, boolean self, @Nullable String check) {
  public static final Place MODULE = new Place(false, false, false, null);

  static Place inside(Repetition repetition) {
    return new Place(
        repetition instanceof Repetition.Count,
        repetition instanceof Repetition.ForEach,
        false,
        null);
  }

  Place withSelf() {
    return new Place(count, each, true, check);
  }
}
