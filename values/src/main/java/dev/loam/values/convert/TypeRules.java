package dev.loam.values.convert;

import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Type.CollectionType;
import dev.loam.values.Type.MapType;
import dev.loam.values.Type.ObjectType;
import dev.loam.values.Type.TupleType;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.ValuePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides from types alone whether a conversion exists. It may still fail for some values. */
final class TypeRules {
  private TypeRules() {}

  static boolean allows(Type from, Type to) {
    return mismatch(from, to) == null;
  }

  /** Why there is no conversion, or null if there is one. */
  static @Nullable ValueException mismatch(Type from, Type to) {
    if (to == Type.ANY || from == Type.ANY || from.equals(to)) {
      return null;
    }

    return switch (to) {
      case Type.Primitive _ when from instanceof Type.Primitive ->
          to == Type.STRING || from == Type.STRING ? null : wrongKind(from, to);
      case ObjectType object when from instanceof ObjectType source -> objects(source, object);
      case ObjectType object when from instanceof MapType map -> mapToObject(map, object);
      case TupleType tuple when from instanceof TupleType source -> tuples(source, tuple);
      case MapType map when from instanceof ObjectType source -> objectToMap(source, map);
      case CollectionType collection
          when !(to instanceof MapType) && from instanceof TupleType source ->
          tupleToCollection(source, collection);
      case CollectionType collection when from instanceof CollectionType source ->
          (from instanceof MapType) == (to instanceof MapType)
              ? elements(source.element(), collection.element())
              : wrongKind(from, to);
      default -> wrongKind(from, to);
    };
  }

  private static @Nullable ValueException elements(Type from, Type to) {
    ValueException inner = mismatch(from, to);
    return inner == null
        ? null
        : new ValueException("the elements do not fit: " + inner.describe());
  }

  private static @Nullable ValueException objects(ObjectType from, ObjectType to) {
    List<String> missing = new ArrayList<>();
    ValueException first = null;
    for (int i = 0; i < to.attributes().size(); i++) {
      String name = to.attributes().keyAt(i);
      Type given = from.attributes().get(name);
      if (given == null) {
        if (!to.optional().contains(name)) {
          missing.add(name);
        }
      } else if (first == null) {
        first = inside(mismatch(given, to.attributes().valueAt(i)), new ValuePath.Attribute(name));
      }
    }
    return missing.isEmpty() ? first : missing(missing);
  }

  private static @Nullable ValueException mapToObject(MapType from, ObjectType to) {
    for (Map.Entry<String, Type> attribute : to.attributes().entrySet()) {
      ValueException inner = mismatch(from.element(), attribute.getValue());
      if (inner != null && !to.optional().contains(attribute.getKey())) {
        return inner.inside(new ValuePath.Attribute(attribute.getKey()));
      }
    }
    return null;
  }

  private static @Nullable ValueException tuples(TupleType from, TupleType to) {
    if (from.elements().size() != to.elements().size()) {
      return new ValueException(
          "expected a tuple of length "
              + to.elements().size()
              + ", but found one of length "
              + from.elements().size());
    }
    for (int i = 0; i < to.elements().size(); i++) {
      ValueException inner = mismatch(from.elements().get(i), to.elements().get(i));
      if (inner != null) {
        return inner.inside(new ValuePath.Index(Value.of(i)));
      }
    }
    return null;
  }

  private static @Nullable ValueException tupleToCollection(TupleType from, CollectionType to) {
    List<Type> types = from.elements();
    Type element = elementFor(types, to);
    if (element == null
        || (element == Type.ANY && types.stream().anyMatch(type -> type != Type.ANY))) {
      return mixed();
    }
    for (int i = 0; i < types.size(); i++) {
      ValueException inner = mismatch(types.get(i), element);
      if (inner != null) {
        return inner.inside(new ValuePath.Index(Value.of(i)));
      }
    }
    return null;
  }

  private static @Nullable ValueException objectToMap(ObjectType from, MapType to) {
    NameMap<Type> types = from.attributes();
    Type element = elementFor(types.values(), to);
    if (element == null) {
      return mixed();
    }
    for (int i = 0; i < types.size(); i++) {
      ValueException inner = mismatch(types.valueAt(i), element);
      if (inner != null) {
        return inner.inside(new ValuePath.Index(Value.of(types.keyAt(i))));
      }
    }
    return null;
  }

  /** The element type that members of these types get in the collection. */
  static @Nullable Type elementFor(List<Type> members, CollectionType to) {
    return to.element() == Type.ANY && !members.isEmpty() ? Unifier.unify(members) : to.element();
  }

  private static @Nullable ValueException inside(
      @Nullable ValueException inner, ValuePath.Step step) {
    return inner == null ? null : inner.inside(step);
  }

  static ValueException wrongKind(Type from, Type to) {
    return new ValueException("expected " + to.describe() + ", but found " + from.describe());
  }

  static ValueException mixed() {
    return new ValueException("the elements have no type in common");
  }

  static ValueException missing(List<String> names) {
    String quoted = "\"" + String.join("\", \"", names) + "\"";
    return new ValueException(
        names.size() == 1
            ? "the attribute " + quoted + " is missing"
            : "the attributes " + quoted + " are missing");
  }
}
