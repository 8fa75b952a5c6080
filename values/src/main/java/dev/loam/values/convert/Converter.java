package dev.loam.values.convert;

import dev.loam.values.BoolValue;
import dev.loam.values.MapValue;
import dev.loam.values.MappingValue;
import dev.loam.values.MarkedValue;
import dev.loam.values.NullValue;
import dev.loam.values.NumberValue;
import dev.loam.values.ObjectValue;
import dev.loam.values.Refinement;
import dev.loam.values.SetValue;
import dev.loam.values.StringValue;
import dev.loam.values.TupleValue;
import dev.loam.values.Type;
import dev.loam.values.Type.CollectionType;
import dev.loam.values.Type.ListType;
import dev.loam.values.Type.MapType;
import dev.loam.values.Type.ObjectType;
import dev.loam.values.Type.SetType;
import dev.loam.values.Type.TupleType;
import dev.loam.values.UnknownValue;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries out a conversion that {@link TypeRules} allows. */
final class Converter {
  private Converter() {}

  static Value apply(Value value, Type to) {
    if (to == Type.ANY || value.type().conformsTo(to)) {
      return value;
    }
    return switch (value) {
      case MarkedValue marked -> applyMarked(marked, to);
      case NullValue _ -> Value.nullOf(resolve(value.type(), to.withoutOptional()));
      case UnknownValue unknown -> unknown(unknown, resolve(value.type(), to.withoutOptional()));
      case StringValue string -> parse(string.text(), to);
      case NumberValue _, BoolValue _ -> Value.of(value.toString());
      case MappingValue mapping when to instanceof ObjectType object -> toObject(mapping, object);
      case TupleValue tuple when to instanceof TupleType target -> {
        List<Value> converted = new ArrayList<>();
        for (int i = 0; i < target.elements().size(); i++) {
          converted.add(child(tuple, i, tuple.elements().get(i), target.elements().get(i)));
        }
        yield Value.tuple(converted);
      }
      default -> toCollection(value, (CollectionType) to);
    };
  }

  private static Value applyMarked(MarkedValue marked, Type to) {
    try {
      return apply(marked.inner(), to).withMarks(marked.marks());
    } catch (ValueException failure) {
      // The path could hold keys or set members of the hidden value.
      throw new ValueException(failure.getMessage());
    }
  }

  private static Value parse(String text, Type to) {
    if (to == Type.NUMBER) {
      return NumberValue.parse(text)
          .orElseThrow(
              () -> new ValueException("expected a number, but found a string that is not one"));
    }
    return switch (text) {
      case "true", "1" -> Value.TRUE;
      case "false", "0" -> Value.FALSE;
      default ->
          throw new ValueException(
              "expected a bool, but found a string other than \"true\" or \"false\"");
    };
  }

  private static Value child(Value container, int position, Value child, Type to) {
    try {
      return apply(child, to);
    } catch (ValueException failure) {
      throw failure.inside(Values.stepTo(container, position));
    }
  }

  private static Value toObject(MappingValue source, ObjectType to) {
    List<Value> values = new ArrayList<>(to.attributes().size());
    for (int i = 0; i < to.attributes().size(); i++) {
      String name = to.attributes().keyAt(i);
      Type type = to.attributes().valueAt(i);
      int position = source.entries().indexOf(name);
      if (position < 0) {
        if (!to.optional().contains(name)) {
          throw TypeRules.missing(List.of(name));
        }
        values.add(Value.nullOf(type.withoutOptional()));
        continue;
      }
      Value given = source.entries().valueAt(position);
      // A map's type says nothing about optional attributes until one is present.
      ValueException mismatch =
          source instanceof MapValue ? TypeRules.mismatch(given.type(), type) : null;
      if (mismatch != null) {
        throw mismatch.inside(Values.stepTo(source, position));
      }
      values.add(child(source, position, given, type));
    }
    return ObjectValue.like(to, values);
  }

  private static Value toCollection(Value source, CollectionType to) {
    List<Value> children = Values.children(source);
    Type element = TypeRules.elementFor(Unifier.members(source.type()), to);
    if (element == null) {
      throw TypeRules.mixed();
    }
    if (source instanceof SetValue
        && to instanceof ListType
        && !source.isWhollyKnown()
        && children.size() > 1) {
      return Value.unknown(Type.list(element.withoutOptional()));
    }
    List<Value> converted = new ArrayList<>(children.size());
    for (int i = 0; i < children.size(); i++) {
      converted.add(child(source, i, children.get(i), element));
    }
    Type common = element.withoutOptional();
    if (common.hasAny() && !converted.isEmpty()) {
      boolean mayUnify =
          to instanceof MapType
              ? element instanceof CollectionType || element instanceof ObjectType
              : to instanceof ListType && source instanceof TupleValue;
      if (mayUnify) {
        unifyInPlace(converted);
      }
      common = settle(converted);
    }
    return switch (to) {
      case ListType _ -> Value.list(common, converted);
      case SetType _ -> Value.set(common, converted);
      case MapType _ -> Value.map(common, source.entries().withValues(converted));
    };
  }

  private static void unifyInPlace(List<Value> elements) {
    Type unified = Conversions.unify(Values.typesOf(elements));
    if (unified == null) {
      throw TypeRules.mixed();
    }
    elements.replaceAll(element -> Conversions.convert(element, unified));
  }

  /** The one type of the elements, which those that have no type yet are given. */
  private static Type settle(List<Value> elements) {
    Type common =
        Values.typesOf(elements).stream()
            .filter(type -> type != Type.ANY)
            .findFirst()
            .orElse(Type.ANY);
    for (int i = 0; i < elements.size(); i++) {
      Value element = elements.get(i);
      if (element.type() == Type.ANY) {
        elements.set(i, apply(element, common));
      } else if (!element.type().equals(common)) {
        throw TypeRules.mixed();
      }
    }
    return common;
  }

  private static Value unknown(UnknownValue source, Type to) {
    Refinement known = source.refinement();
    int min = known.minLength();
    int max = known.maxLength();
    if (source.type() instanceof TupleType || source.type() instanceof ObjectType) {
      min = max = Unifier.members(source.type()).size();
    }
    return Value.unknown(
        to,
        Refinement.NONE
            .withNotNull(known.notNull())
            .withLength(to instanceof SetType ? Math.min(min, 1) : min, max));
  }

  /** Fills each {@code any} in the target from the type of a value that has no contents. */
  private static Type resolve(@Nullable Type from, Type to) {
    if (from == null || from == Type.ANY || !to.hasAny()) {
      return to;
    }
    return switch (to) {
      case CollectionType collection ->
          collection.withElement(
              resolve(Conversions.unify(Unifier.members(from)), collection.element()));
      case ObjectType object ->
          Type.object(
              object
                  .attributes()
                  .mapValues((name, type) ->
                      resolve(
                          from instanceof ObjectType source
                              ? source.attributes().get(name)
                              : Conversions.unify(Unifier.members(from)),
                          type)));
      case TupleType tuple -> {
        List<Type> sources = Unifier.members(from);
        List<Type> resolved = new ArrayList<>();
        for (int i = 0; i < tuple.elements().size(); i++) {
          resolved.add(resolve(sources.get(i), tuple.elements().get(i)));
        }
        yield Type.tuple(resolved);
      }
      default -> from;
    };
  }
}
