package dev.loam.views.diff;

import java.util.List;
import dev.loam.values.MappingValue;
import dev.loam.values.NameMap;
import org.jspecify.annotations.Nullable;
import dev.loam.values.SequenceValue;
import java.util.SortedSet;
import java.util.TreeSet;
import dev.loam.values.UnknownValue;
import dev.loam.values.Value;

/**
 * One part of a value before and after a change. A side is null where the part is absent, which
 * differs from a part that is there and holds a null.
 *
 * @param nullIsAbsent true for attributes, which cannot tell the two apart
 * @param relevant the parts whose changes are shown; the others appear as they were before
 * @param legacy whether the old SDK may have written it, which stores an unset string as an empty one
 */
record Sides(@Nullable Value before, @Nullable Value after, boolean wasSensitive, boolean isSensitive, boolean nullIsAbsent,
    PathSet replacing, PathSet relevant, boolean legacy) {

  static Sides of(Value before, Value after, PathSet replacing, PathSet relevant) {
    return of(before, after, true, replacing, relevant, true);
  }

  private static Sides of(@Nullable Value before, @Nullable Value after, boolean nullIsAbsent, PathSet replacing, PathSet relevant, boolean legacy) {
    Value shown = relevant.isEmpty() ? before : after;
    return new Sides(side(before, nullIsAbsent), side(shown, nullIsAbsent), before != null && before.marks().sensitive(),
        shown != null && shown.marks().sensitive(), nullIsAbsent, replacing, relevant, legacy);
  }

  private static @Nullable Value side(@Nullable Value value, boolean nullIsAbsent) {
    return value == null || (nullIsAbsent && value.isNull()) ? null : value.unmarked();
  }

  Sides attribute(String name) { return member(name, true); }

  Sides entry(String key) { return member(key, false); }

  private Sides member(String name, boolean attribute) {
    return of(entries(before).get(name), entries(after).get(name), attribute, replacing.child(name), relevant.here() ? PathSet.ALL : relevant.child(name), legacy);
  }

  /** The elements at two positions, of which one may be -1. All of a relevant sequence is relevant. */
  Sides element(int from, int to) {
    return of(from < 0 ? null : elements(before).get(from), to < 0 ? null : elements(after).get(to), false,
        replacing.child(from < 0 ? to : from), PathSet.ALL, legacy);
  }

  SortedSet<String> keys() {
    SortedSet<String> keys = new TreeSet<>(NameMap.ORDER);
    keys.addAll(entries(before).keySet());
    keys.addAll(entries(after).keySet());
    return keys;
  }

  Sides with(@Nullable Value newBefore, @Nullable Value newAfter) {
    return new Sides(newBefore, newAfter, false, false, nullIsAbsent, replacing, relevant, legacy);
  }

  Sides revealed() { return with(before, after); }

  Sides modern() { return new Sides(before, after, wasSensitive, isSensitive, nullIsAbsent, replacing, relevant, false); }

  boolean replaces() { return replacing.here(); }

  boolean sensitive() { return wasSensitive || isSensitive; }

  boolean unknown() { return after instanceof UnknownValue; }

  /** Whether neither side holds anything. */
  boolean vacant() { return isNothing(before) && isNothing(after); }

  /** The change of a container before any of its members is counted. */
  Change containerChange() {
    if (isNothing(before) == isNothing(after)) { return Change.NONE; }
    return isNothing(before) ? Change.ADD : Change.REMOVE;
  }

  static boolean isNothing(@Nullable Value value) { return value == null || value.isNull(); }

  static List<Value> elements(@Nullable Value value) { return value instanceof SequenceValue sequence ? sequence.elements() : List.of(); }

  private static NameMap<Value> entries(@Nullable Value value) { return value instanceof MappingValue mapping ? mapping.entries() : NameMap.of(); }
}
