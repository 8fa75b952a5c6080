package dev.loam.values.convert;

import dev.loam.values.Type;
import dev.loam.values.Type.CollectionType;
import dev.loam.values.Type.ListType;
import dev.loam.values.Type.MapType;
import dev.loam.values.Type.ObjectType;
import dev.loam.values.Type.SetType;
import dev.loam.values.Type.TupleType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds the type that several types have in common. */
final class Unifier {
  private Unifier() {}

  private enum Kind {
    ANY,
    PRIMITIVE,
    LIST,
    SET,
    MAP,
    TUPLE,
    OBJECT;

    static Kind of(Type type) {
      return switch (type) {
        case Type.Dynamic _ -> ANY;
        case Type.Primitive _ -> PRIMITIVE;
        case ListType _ -> LIST;
        case SetType _ -> SET;
        case MapType _ -> MAP;
        case TupleType _ -> TUPLE;
        case ObjectType _ -> OBJECT;
      };
    }
  }

  static @Nullable Type unify(List<Type> all) {
    // Checked before hashing, which would walk a huge type that equality knows at a glance.
    if (all.stream().allMatch(type -> type.equals(all.getFirst()))) {
      return all.isEmpty() ? null : all.getFirst();
    }
    List<Type> types = List.copyOf(new LinkedHashSet<>(all));
    Set<Kind> kinds = new TreeSet<>();
    for (Type type : types) {
      kinds.add(Kind.of(type));
    }
    boolean hasAny = kinds.remove(Kind.ANY);
    if (kinds.size() == 1 && !kinds.contains(Kind.PRIMITIVE)) {
      return hasAny ? Type.ANY : ofOneKind(types);
    }
    if (kinds.contains(Kind.OBJECT) && kinds.contains(Kind.TUPLE)) {
      return null;
    }
    if (kinds.size() > 1 && kinds.contains(Kind.PRIMITIVE)) {
      return hasAny ? Type.ANY : null;
    }
    Type widened = null;
    if (kinds.equals(Set.of(Kind.MAP, Kind.OBJECT))) {
      widened = afterWidening(types, Kind.OBJECT);
    } else if (kinds.equals(Set.of(Kind.LIST, Kind.TUPLE))) {
      widened = afterWidening(types, Kind.TUPLE);
    }
    return widened instanceof CollectionType ? widened : bestOf(types);
  }

  private static @Nullable Type ofOneKind(List<Type> types) {
    Type first = types.getFirst();
    if (first instanceof CollectionType collection) {
      return collect(types, collection);
    }
    if (types.stream().allMatch(type -> sameShape(first, type))) {
      List<List<Type>> rows = types.stream().map(Unifier::members).toList();
      List<Type> unified = new ArrayList<>();
      for (int i = 0; i < rows.getFirst().size(); i++) {
        int column = i;
        Type member = unify(rows.stream().map(row -> row.get(column)).toList());
        if (member == null) {
          return null;
        }
        unified.add(member);
      }
      Type result =
          first instanceof ObjectType object
              ? Type.object(object.attributes().withValues(unified))
              : Type.tuple(unified);
      if (allConvert(types, result)) {
        return result;
      }
    }
    return widen(types);
  }

  /** Objects become a map and tuples a list. */
  private static @Nullable Type widen(List<Type> types) {
    return collect(
        types, types.getFirst() instanceof ObjectType ? Type.map(Type.ANY) : Type.list(Type.ANY));
  }

  private static @Nullable Type collect(List<Type> types, CollectionType kind) {
    Type element = unify(types.stream().flatMap(type -> members(type).stream()).toList());
    return element != null && allConvert(types, kind.withElement(element))
        ? kind.withElement(element)
        : null;
  }

  private static @Nullable Type afterWidening(List<Type> types, Kind structural) {
    Type wide = widen(types.stream().filter(type -> Kind.of(type) == structural).toList());
    return wide == null
        ? null
        : unify(types.stream().map(type -> Kind.of(type) == structural ? wide : type).toList());
  }

  /** The most general of the types to which all the others convert. */
  private static @Nullable Type bestOf(List<Type> types) {
    Type best = null;
    for (Type candidate : types) {
      if ((best == null || generality(candidate, best) > 0) && allConvert(types, candidate)) {
        best = candidate;
      }
    }
    return best;
  }

  /** Positive if the left type is preferred, negative if the right one is, otherwise zero. */
  private static int generality(Type left, Type right) {
    if (rank(left) != rank(right) || Kind.of(left) != Kind.of(right)) {
      return rank(left) - rank(right);
    }
    if (!(left instanceof CollectionType) && !sameShape(left, right)) {
      return 0;
    }
    List<Type> lefts = members(left);
    List<Type> rights = members(right);
    boolean wins = false;
    boolean loses = false;
    for (int i = 0; i < lefts.size(); i++) {
      int order = generality(lefts.get(i), rights.get(i));
      wins |= order > 0;
      loses |= order < 0;
    }
    return Boolean.compare(wins, loses);
  }

  private static int rank(Type type) {
    return switch (Kind.of(type)) {
      case ANY -> 0;
      case SET -> 1;
      case TUPLE, OBJECT -> 2;
      case LIST, MAP -> 3;
      case PRIMITIVE -> type == Type.STRING ? 3 : 2;
    };
  }

  private static boolean allConvert(List<Type> types, Type target) {
    for (Type type : types) {
      if (!TypeRules.allows(type, target)) {
        return false;
      }
    }
    return true;
  }

  private static boolean sameShape(Type left, Type right) {
    return (left instanceof ObjectType a && right instanceof ObjectType b)
        ? a.attributes().hasSameKeys(b.attributes())
        : members(left).size() == members(right).size();
  }

  /** The types directly inside a type. */
  static List<Type> members(Type type) {
    return switch (type) {
      case CollectionType collection -> List.of(collection.element());
      case TupleType tuple -> tuple.elements();
      case ObjectType object -> object.attributes().values();
      default -> List.of();
    };
  }
}
