package dev.loam.views.diff;

import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a value changes, part by part. {@code replaces} marks a part that forces a replacement. */
sealed interface Diff {
  PartChange change();

  boolean replaces();

  /** A string, number, bool or null. */
  record Scalar(PartChange change, boolean replaces, Value before, Value after) implements Diff {}

  /** A list, tuple or set. {@code nested} is for the objects of a nested attribute. */
  record Items(
      PartChange change, boolean replaces, boolean set, boolean nested, List<Diff> elements)
      implements Diff {}

  /** An object or a map. */
  record Entries(
      PartChange change, boolean replaces, boolean map, boolean nested, NameMap<Diff> members)
      implements Diff {}

  /** A value that gives way to one of another kind. */
  record Retyped(Diff before, Diff after) implements Diff {
    @Override
    public PartChange change() {
      return PartChange.UPDATE;
    }

    @Override
    public boolean replaces() {
      return false;
    }
  }

  record Unknown(PartChange change, boolean replaces, @Nullable Diff before) implements Diff {}

  /** A value or a block that is hidden on at least one side. */
  record Sensitive(
      PartChange change,
      boolean replaces,
      boolean block,
      boolean before,
      boolean after,
      Diff hidden)
      implements Diff {
    boolean sameValue() {
      return hidden.change() == PartChange.NONE;
    }
  }

  record WriteOnly(PartChange change, boolean replaces, boolean sensitive) implements Diff {}

  /** A resource or a nested block. Its blocks are grouped by type. */
  record Body(PartChange change, boolean replaces, NameMap<Diff> attributes, NameMap<Blocks> blocks)
      implements Diff {}

  /**
   * The blocks of one type. Those of a map have a label each; for other nestings there are none.
   */
  record Blocks(PartChange change, boolean replaces, List<Diff> each, List<String> labels) {}
}
