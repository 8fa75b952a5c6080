package dev.loam.values.codec;

import dev.loam.values.NameMap;
import dev.loam.values.NumberValue;
import dev.loam.values.ObjectValue;
import dev.loam.values.Type;
import dev.loam.values.Type.CollectionType;
import dev.loam.values.Type.MapType;
import dev.loam.values.Type.ObjectType;
import dev.loam.values.Type.SetType;
import dev.loam.values.Type.TupleType;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.Values;
import dev.loam.values.convert.Conversions;
import java.util.Arrays;
import java.util.List;

/** What both codecs do with containers. */
final class Shapes {
  private Shapes() {}

  /** The type of a container's part at a position. */
  static Type memberType(Type container, int position) {
    return switch (container) {
      case CollectionType collection -> collection.element();
      case ObjectType object -> object.attributes().valueAt(position);
      case TupleType tuple when position < tuple.elements().size() ->
          tuple.elements().get(position);
      default -> throw new ValueException("the tuple has too many elements");
    };
  }

  static Value sequence(Type type, List<Value> elements) {
    if (type instanceof CollectionType collection) {
      Type element = collection.element();
      if (element.hasAny() && !elements.isEmpty()) {
        return settle(Value.tuple(elements), collection);
      }
      Type required = elements.isEmpty() ? element.withoutOptional() : elements.getFirst().type();
      return type instanceof SetType
          ? Value.set(required, elements)
          : Value.list(required, elements);
    }
    if (elements.size() < ((TupleType) type).elements().size()) {
      throw new ValueException("the tuple has too few elements");
    }
    return Value.tuple(elements);
  }

  static Value map(MapType type, NameMap<Value> entries) {
    return type.hasAny() && !entries.isEmpty()
        ? settle(Value.object(entries), type)
        : Value.map(type.element().withoutOptional(), entries);
  }

  /** Each element came with a type of its own, and a collection needs one for all. */
  private static Value settle(Value elements, CollectionType type) {
    Type element =
        Values.typesOf(Values.children(elements)).stream()
            .filter(each -> each != Type.ANY)
            .distinct()
            .reduce((_, _) -> type.element())
            .orElse(Type.ANY);
    return Conversions.convert(elements, type.withElement(element));
  }

  /** Attributes that were not given are null. */
  static Value object(ObjectType type, Value[] attributes) {
    for (int i = 0; i < attributes.length; i++) {
      if (attributes[i] == null) {
        attributes[i] = Value.nullOf(type.attributes().valueAt(i).withoutOptional());
      }
    }
    return ObjectValue.like(type, Arrays.asList(attributes));
  }

  /**
   * The position of an attribute. Writers nearly always sort, so the guess is nearly always right.
   */
  static int position(ObjectType type, String name, int guess) {
    NameMap<Type> attributes = type.attributes();
    int position =
        guess < attributes.size() && attributes.keyAt(guess).equals(name)
            ? guess
            : attributes.indexOf(name);
    if (position < 0) {
      throw new ValueException("the type has no attribute \"" + name + "\"");
    }
    return position;
  }

  static NumberValue number(String text) {
    return NumberValue.parse(text)
        .orElseThrow(() -> new ValueException("a number is malformed or out of range"));
  }
}
