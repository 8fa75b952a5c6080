package dev.loam.views.diff;

import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** Paths into a value, as a tree that is followed down together with the value. */
final class PathSet {
  static final PathSet NONE = new PathSet(false);
  static final PathSet ALL = new PathSet(true);

  private final Map<Value, PathSet> children = new HashMap<>();
  private boolean here;

  private PathSet(boolean here) {
    this.here = here;
  }

  static PathSet of(Collection<ValuePath> paths) {
    PathSet root = new PathSet(false);
    for (ValuePath path : paths) {
      PathSet node = root;
      for (ValuePath.Step step : path.steps()) {
        node = node.children.computeIfAbsent(ValuePath.keyOf(step), _ -> new PathSet(false));
      }
      node.here = true;
    }
    return root;
  }

  /** Whether a path ends here. */
  boolean here() {
    return here;
  }

  boolean isEmpty() {
    return !here && children.isEmpty();
  }

  PathSet child(String name) {
    return children.isEmpty() ? NONE : children.getOrDefault(Value.of(name), NONE);
  }

  PathSet child(int index) {
    return children.isEmpty() ? NONE : children.getOrDefault(Value.of(index), NONE);
  }
}
