package dev.loam.values;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What all containers work out once about their contents. */
abstract sealed class Container permits ListValue, SetValue, TupleValue, MapValue, ObjectValue {
  private final boolean whollyKnown;
  private final Marks deepMarks;
  private final int depth;
  private int hash;

  Container(List<Value> children) {
    boolean known = true;
    Marks marks = Marks.NONE;
    int deepest = 0;
    for (int i = 0; i < children.size(); i++) {
      Value child = children.get(i);
      known &= child.isWhollyKnown();
      marks = marks.union(child.deepMarks());
      deepest = Math.max(deepest, depth(child));
    }
    depth = deepest + 1;
    whollyKnown = known;
    deepMarks = marks;
  }

  static int depth(Value value) {
    return value.unmarked() instanceof Container container ? container.depth : 0;
  }

  /** The list of elements or the map of entries. */
  abstract Object contents();

  public abstract Type type();

  public final boolean isWhollyKnown() {
    return whollyKnown;
  }

  public final Marks deepMarks() {
    return deepMarks;
  }

  @Override
  @SuppressWarnings("EqualsGetClass") // Each kind of container is a final class.
  public final boolean equals(@Nullable Object other) {
    if (this == other) {
      return true;
    }
    // The contents of a tuple or object decide its type.
    return other instanceof Container container
        && container.getClass() == getClass()
        && contents().equals(container.contents())
        && (this instanceof TupleValue
            || this instanceof ObjectValue
            || type().equals(container.type()));
  }

  @Override
  public final int hashCode() {
    if (hash == 0) {
      // Mixed, because maps sum their entries' hashes and nested ones would otherwise collide.
      int mixed = contents().hashCode() * 0x9E3779B1;
      hash = (mixed ^ (mixed >>> 15)) | 1;
    }
    return hash;
  }

  @Override
  public final String toString() {
    return contents().toString();
  }
}
