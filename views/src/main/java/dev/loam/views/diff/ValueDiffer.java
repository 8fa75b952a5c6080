package dev.loam.views.diff;

import static java.util.Objects.requireNonNullElse;

import dev.loam.values.BoolValue;
import dev.loam.values.MappingValue;
import dev.loam.values.MarkedValue;
import dev.loam.values.NameMap;
import dev.loam.values.NullValue;
import dev.loam.values.NumberValue;
import dev.loam.values.SequenceValue;
import dev.loam.values.StringValue;
import dev.loam.values.Type;
import dev.loam.values.UnknownValue;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Compares values by their declared type or, where they have none, by their shape alone. */
final class ValueDiffer {
  private enum Shape {
    NULL,
    STRING,
    NUMBER,
    BOOL,
    ARRAY,
    OBJECT
  }

  private ValueDiffer() {}

  static Diff typed(Sides given, Type type) {
    Sides sides = given.withEmptyAsNull();
    if (sides.sensitive()) {
      return sensitive(sides, false, typed(sides.revealed(), type));
    }
    if (sides.unknown()) {
      return unknown(sides, old -> typed(old, type));
    }
    return switch (type) {
      case Type.Dynamic _ -> untyped(sides);
      case Type.Primitive _ -> scalar(sides, type, sides.replaces());
      case Type.ListType list ->
          items(
              sides.whollyRelevant(),
              sides.replaces(),
              false,
              false,
              Pairing.ofLists(
                  Sides.elements(sides.before()),
                  Sides.elements(sides.after()),
                  _ -> list.element() instanceof Type.ObjectType),
              element -> typed(element, list.element()));
      case Type.SetType set -> set(sides, false, member -> typed(member, set.element()));
      case Type.TupleType tuple -> {
        Iterator<Type> types = tuple.elements().iterator();
        yield items(
            sides,
            sides.replaces(),
            false,
            false,
            Pairing.byPosition(tuple.elements().size(), tuple.elements().size()),
            element -> typed(element, types.next()));
      }
      case Type.MapType map ->
          entries(sides, sides.replaces(), true, false, entry -> typed(entry, map.element()));
      case Type.ObjectType object -> {
        NameMap<Diff> members = attributes(sides, object.attributes(), ValueDiffer::typed);
        yield new Diff.Entries(
            total(sides, members.values()), sides.replaces(), false, false, members);
      }
    };
  }

  /**
   * As in Terraform, a known value without a declared type is never said to force a replacement.
   */
  static Diff untyped(Sides sides) {
    if (sides.sensitive()) {
      return sensitive(sides, false, untyped(sides.revealed()));
    }
    if (sides.unknown()) {
      return unknown(
          Sides.isNothing(sides.before()) ? sides.with(null, sides.after()) : sides,
          ValueDiffer::untyped);
    }
    Value before = sides.before();
    Value after = sides.after();
    if (before != null && after != null && shape(before) != shape(after)) {
      return new Diff.Retyped(untyped(sides.with(before, null)), untyped(sides.with(null, after)));
    }
    return switch (shape(before == null ? after : before)) {
      case NULL, STRING, NUMBER, BOOL -> scalar(sides, Type.ANY, false);
      case ARRAY ->
          items(
              sides.whollyRelevant(),
              false,
              false,
              false,
              Pairing.ofLists(
                  Sides.elements(before),
                  Sides.elements(after),
                  element -> shape(element) == Shape.OBJECT),
              ValueDiffer::untyped);
      case OBJECT -> entries(sides, false, false, false, ValueDiffer::untyped);
    };
  }

  static Diff sensitive(Sides sides, boolean block, Diff hidden) {
    boolean same = hidden.change() == PartChange.NONE;
    boolean remarked =
        sides.wasSensitive() != sides.isSensitive()
            && (sides.before() != null || sides.after() != null);
    return new Diff.Sensitive(
        same && remarked ? PartChange.UPDATE : hidden.change(),
        sides.replaces(),
        block,
        sides.wasSensitive(),
        sides.isSensitive(),
        hidden);
  }

  static Diff unknown(Sides sides, Function<Sides, Diff> compare) {
    // Terraform counts a null element of a typed collection that becomes unknown as unchanged.
    return Sides.isNothing(sides.before())
        ? new Diff.Unknown(
            sides.before() == null ? PartChange.ADD : PartChange.NONE, sides.replaces(), null)
        : new Diff.Unknown(
            PartChange.UPDATE, sides.replaces(), compare.apply(sides.with(sides.before(), null)));
  }

  static Diff.Items set(Sides sides, boolean nested, Function<Sides, Diff> compare) {
    return items(
        sides.whollyRelevant(),
        sides.replaces(),
        true,
        nested,
        Pairing.ofSets(Sides.elements(sides.before()), Sides.elements(sides.after())),
        compare);
  }

  static List<Pairing.Pair> byPosition(Sides sides) {
    return Pairing.byPosition(
        Sides.elements(sides.before()).size(), Sides.elements(sides.after()).size());
  }

  static Diff.Items items(
      Sides sides,
      boolean replaces,
      boolean set,
      boolean nested,
      List<Pairing.Pair> pairs,
      Function<Sides, Diff> compare) {
    List<Diff> elements = new ArrayList<>(pairs.size());
    pairs.forEach(pair -> elements.add(compare.apply(sides.element(pair.before(), pair.after()))));
    return new Diff.Items(total(sides, elements), replaces, set, nested, elements);
  }

  static Diff.Entries entries(
      Sides sides, boolean replaces, boolean map, boolean nested, Function<Sides, Diff> compare) {
    var members = NameMap.<Diff>builder();
    for (String key : sides.keys()) {
      Sides entry = sides.entry(key);
      members.put(key, compare.apply(entry));
    }
    NameMap<Diff> built = members.build();
    return new Diff.Entries(total(sides, built.values()), replaces, map, nested, built);
  }

  /** The attributes that hold something on either side. */
  static <T> NameMap<Diff> attributes(
      Sides sides, NameMap<T> declared, BiFunction<Sides, T, Diff> compare) {
    var members = NameMap.<Diff>builder();
    declared.forEach((name, declaration) -> {
      Sides attribute = sides.attribute(name);
      if (!attribute.vacant()) {
        members.put(name, compare.apply(attribute, declaration));
      }
    });
    return members.build();
  }

  static PartChange total(Sides sides, Collection<Diff> members) {
    PartChange change = sides.containerChange();
    for (Diff member : members) {
      change = change.including(member.change());
    }
    return change;
  }

  private static Diff scalar(Sides sides, Type type, boolean replaces) {
    Value before = sides.before();
    Value after = sides.after();
    PartChange change;
    if (before == null || after == null) {
      change =
          before != null ? PartChange.REMOVE : after != null ? PartChange.ADD : PartChange.NONE;
    } else {
      change = same(before, after) ? PartChange.NONE : PartChange.UPDATE;
    }
    return new Diff.Scalar(
        change,
        replaces,
        before == null || before.isNull() ? Value.nullOf(type) : before,
        requireNonNullElse(after, Value.NULL));
  }

  private static boolean same(Value before, Value after) {
    return before.equals(after)
        || (before.isNull() && after.isNull())
        || (before instanceof NumberValue left
            && after instanceof NumberValue right
            && left.toPlainString().equals(right.toPlainString()));
  }

  private static Shape shape(@Nullable Value value) {
    return switch (value) {
      case null -> Shape.NULL;
      case NullValue _, UnknownValue _ -> Shape.NULL;
      case MarkedValue marked -> shape(marked.inner());
      case StringValue string -> EmbeddedJson.number(string) == null ? Shape.STRING : Shape.NUMBER;
      case NumberValue _ -> Shape.NUMBER;
      case BoolValue _ -> Shape.BOOL;
      case SequenceValue _ -> Shape.ARRAY;
      case MappingValue _ -> Shape.OBJECT;
    };
  }
}
