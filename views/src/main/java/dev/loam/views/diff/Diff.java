package dev.loam.views.diff;

import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a value changes, part by part. {@code replaces} marks a part that forces a replacement. */
sealed interface Diff {
  Change change();

  boolean replaces();

  /** A string, number, bool or null. */
  record Scalar(Change change, boolean replaces, Value before, Value after) implements Diff {}

  /** A list, tuple or set. {@code nested} is for the objects of a nested attribute. */
  record Items(Change change, boolean replaces, boolean set, boolean nested, List<Diff> elements)
      implements Diff {}

  /** An object or a map. */
  record Entries(
      Change change, boolean replaces, boolean map, boolean nested, NameMap<Diff> members)
      implements Diff {}

  /** A value that gives way to one of another kind. */
  record Retyped(Diff before, Diff after) implements Diff {
    @Override
    public Change change() {
      return Change.UPDATE;
    }

    @Override
    public boolean replaces() {
      return false;
    }
  }

  record Unknown(Change change, boolean replaces, @Nullable Diff before) implements Diff {}

  /** A value or a block that is hidden on at least one side. */
  record Sensitive(
      Change change, boolean replaces, boolean block, boolean before, boolean after, Diff hidden)
      implements Diff {
    boolean sameValue() {
      return hidden.change() == Change.NONE;
    }
  }

  record WriteOnly(Change change, boolean replaces, boolean sensitive) implements Diff {}

  /** A resource or a nested block. Its blocks are grouped by type. */
  record Body(Change change, boolean replaces, NameMap<Diff> attributes, NameMap<Blocks> blocks)
      implements Diff {}

  /**
   * The blocks of one type. Those of a map have a label each; for other nestings there are none.
   */
  record Blocks(Change change, boolean replaces, List<Diff> each, List<String> labels) {}
}
