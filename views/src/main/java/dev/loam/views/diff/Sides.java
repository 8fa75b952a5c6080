package dev.loam.views.diff;

import dev.loam.values.MappingValue;
import dev.loam.values.NameMap;
import dev.loam.values.SequenceValue;
import dev.loam.values.StringValue;
import dev.loam.values.UnknownValue;
import dev.loam.values.Value;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One part of a value before and after a change. A side is null where the part is absent, which
 * differs from a part that is there and holds a null.
 *
 * @param nullIsAbsent true for attributes, which cannot tell the two apart
 * @param relevant the parts whose changes are shown; the others appear as they were before
 * @param exact whether an empty string is told from null. Terraform passes this on to attributes
 *     and map entries, but not to elements or to what is behind a sensitive or unknown value
 */
record Sides(
    @Nullable Value before,
    @Nullable Value after,
    boolean wasSensitive,
    boolean isSensitive,
    boolean nullIsAbsent,
    PathSet replacing,
    PathSet relevant,
    boolean exact) {

  static Sides of(Value before, Value after, PathSet replacing, PathSet relevant) {
    return of(before, after, true, replacing, relevant, false);
  }

  private static Sides of(
      @Nullable Value before,
      @Nullable Value after,
      boolean nullIsAbsent,
      PathSet replacing,
      PathSet relevant,
      boolean exact) {
    Value shown = relevant.isEmpty() ? before : after;
    return new Sides(
        side(before, nullIsAbsent),
        side(shown, nullIsAbsent),
        before != null && before.marks().sensitive(),
        shown != null && shown.marks().sensitive(),
        nullIsAbsent,
        replacing,
        relevant,
        exact && !relevant.isEmpty());
  }

  private static @Nullable Value side(@Nullable Value value, boolean nullIsAbsent) {
    return value == null || (nullIsAbsent && value.isNull()) ? null : value.unmarked();
  }

  Sides attribute(String name) {
    return member(name, true);
  }

  Sides entry(String key) {
    return member(key, false);
  }

  private Sides member(String name, boolean attribute) {
    return of(
        entries(before).get(name),
        entries(after).get(name),
        attribute,
        replacing.child(name),
        relevant.here() ? PathSet.ALL : relevant.child(name),
        exact);
  }

  /** The elements at two positions, of which one may be -1. */
  Sides element(int from, int to) {
    return of(
        at(before, from),
        at(after, to),
        false,
        replacing.child(from < 0 ? to : from),
        relevant.here() ? PathSet.ALL : relevant.child(from < 0 ? to : from),
        false);
  }

  /** For sequences whose elements may shift, where a position says little. */
  Sides whollyRelevant() {
    return new Sides(
        before, after, wasSensitive, isSensitive, nullIsAbsent, replacing, PathSet.ALL, exact);
  }

  private static @Nullable Value at(@Nullable Value sequence, int position) {
    return position < 0 || position >= elements(sequence).size()
        ? null
        : elements(sequence).get(position);
  }

  SortedSet<String> keys() {
    SortedSet<String> keys = new TreeSet<>(NameMap.ORDER);
    keys.addAll(entries(before).keySet());
    keys.addAll(entries(after).keySet());
    return keys;
  }

  Sides with(@Nullable Value newBefore, @Nullable Value newAfter) {
    return new Sides(newBefore, newAfter, false, false, nullIsAbsent, replacing, relevant, false);
  }

  Sides revealed() {
    return with(
        before == null ? null : before.unmarkedDeep(), after == null ? null : after.unmarkedDeep());
  }

  Sides withoutAfter() {
    return new Sides(
        before, null, wasSensitive, isSensitive, nullIsAbsent, replacing, relevant, exact);
  }

  /** The old SDK stores an unset string as an empty one, so Terraform shows the two alike. */
  Sides withEmptyAsNull() {
    return exact
        ? this
        : new Sides(
            unset(before),
            unset(after),
            wasSensitive,
            isSensitive,
            nullIsAbsent,
            replacing,
            relevant,
            false);
  }

  Sides exactly() {
    return new Sides(
        before, after, wasSensitive, isSensitive, nullIsAbsent, replacing, relevant, true);
  }

  /** The same values, sensitive where the collection around them is. */
  Sides within(Sides collection) {
    return new Sides(
        before,
        after,
        before != null && collection.wasSensitive,
        after != null && collection.isSensitive,
        nullIsAbsent,
        replacing,
        relevant,
        exact);
  }

  private @Nullable Value unset(@Nullable Value value) {
    return value instanceof StringValue(String text) && text.isEmpty()
        ? side(Value.NULL, nullIsAbsent)
        : value;
  }

  boolean replaces() {
    return replacing.here();
  }

  boolean sensitive() {
    return wasSensitive || isSensitive;
  }

  boolean unknown() {
    return after instanceof UnknownValue;
  }

  /** Whether neither side holds anything. */
  boolean vacant() {
    return isNothing(before) && isNothing(after);
  }

  /** The change of a container before any of its members is counted. */
  PartChange containerChange() {
    if (isNothing(before) == isNothing(after)) {
      return PartChange.NONE;
    }
    return isNothing(before) ? PartChange.ADD : PartChange.REMOVE;
  }

  static boolean isNothing(@Nullable Value value) {
    return value == null || value.isNull();
  }

  static List<Value> elements(@Nullable Value value) {
    return value instanceof SequenceValue sequence ? sequence.elements() : List.of();
  }

  private static NameMap<Value> entries(@Nullable Value value) {
    return value instanceof MappingValue mapping ? mapping.entries() : NameMap.of();
  }
}
