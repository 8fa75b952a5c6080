package dev.loam.hcl.eval;

import dev.loam.hcl.source.Suggestions;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.values.ListValue;
import dev.loam.values.MappingValue;
import dev.loam.values.Marks;
import dev.loam.values.NumberValue;
import dev.loam.values.Quoting;
import dev.loam.values.StringValue;
import dev.loam.values.TupleValue;
import dev.loam.values.Type;
import dev.loam.values.Type.*;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.convert.Conversions;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The outcome of taking an attribute or an element from a value. */
sealed interface Lookup {
  record Found(Value value) implements Lookup {}

  record Missing(String summary, Supplier<String> detail) implements Lookup {}

  /** With {@code hidden}, a failure's detail shows no key of the value or of the step. */
  static Lookup step(Value source, Traversal.Step step, boolean hidden) {
    return switch (step) {
      case Traversal.AttributeStep attribute -> attribute(source, attribute.name(), hidden);
      case Traversal.IndexStep index -> index(source, index.key(), hidden);
    };
  }

  private static Lookup attribute(Value source, String name, boolean hidden) {
    // The usual case, in which the object's type need not be worked out.
    if (source instanceof MappingValue mapping
        && mapping.entries().get(name) instanceof Value found) {
      return new Found(found);
    }
    if (source.isNull()) {
      return new Missing(
          "Attribute of a null value",
          () -> "This value is null, so it has no attribute \"" + name + "\".");
    }
    return switch (source.type()) {
      case ObjectType _, MapType _ ->
          named(source, StringValue.normalize(name), "Unsupported attribute", false, hidden);
      case Dynamic _ -> new Found(Value.DYNAMIC.withMarks(source.marks()));
      case Primitive type ->
          new Missing(
              "Unsupported attribute",
              () -> "This value is " + Facts.kind(type) + ", which has no attributes.");
      case ListType _, SetType _, TupleType _ ->
          new Missing(
              "Unsupported attribute",
              () ->
                  "This value is "
                      + Facts.kind(source.type())
                      + ", which has no attributes. For the attribute of every element, write [*]."
                      + name
                      + ".");
    };
  }

  static Lookup index(Value source, Value key, boolean hidden) {
    if (source instanceof MappingValue mapping
        && key instanceof StringValue(String name)
        && mapping.entries().get(name) instanceof Value found) {
      return new Found(found);
    }
    if ((source instanceof TupleValue || source instanceof ListValue)
        && key instanceof NumberValue position) {
      return positional(source, position);
    }
    if (source.isNull()) {
      return invalidIndex("This value is null, so it has no elements.");
    }
    if (key.isNull()) {
      return invalidIndex("The index is null.");
    }
    Type type = source.type();
    if (type.equals(Type.ANY) || key.type().equals(Type.ANY)) {
      return new Found(Value.DYNAMIC.withMarks(source.marks()));
    }
    if (type instanceof SetType) {
      return invalidIndex(
          "The elements of a set have no index. Loop over it with for, or make a list of it with"
              + " tolist or sort.");
    }
    if (type instanceof Primitive) {
      return invalidIndex("This value is " + Facts.kind(type) + ", which has no elements.");
    }
    boolean positional = type instanceof ListType || type instanceof TupleType;
    Value converted;
    try {
      converted = Conversions.convert(key.unmarked(), positional ? Type.NUMBER : Type.STRING);
    } catch (ValueException e) {
      return invalidIndex(
          "The index does not suit " + Facts.kind(type) + ": " + e.getMessage() + ".");
    }
    if (!converted.isKnown()) {
      return new Found(
          Value.unknown(type instanceof CollectionType collection ? collection.element() : Type.ANY)
              .withMarks(source.marks()));
    }
    boolean secretKey = hidden || key.marks() != Marks.NONE;
    Lookup result =
        positional
            ? positional(source, converted.asNumber())
            : named(source, converted.asString(), "Invalid index", secretKey, hidden);
    // As in Terraform, an object does not pass the marks of its key on.
    return key.marks() != Marks.NONE
            && result instanceof Found(Value element)
            && !(type instanceof ObjectType)
        ? new Found(element.withMarks(key.marks()))
        : result;
  }

  private static Lookup positional(Value source, NumberValue key) {
    if (!source.isKnown() && source.type() instanceof ListType list) {
      return new Found(Value.unknown(list.element()).withMarks(source.marks()));
    }
    List<Type> unknowns =
        !source.isKnown() && source.type() instanceof TupleType tuple ? tuple.elements() : null;
    int size = unknowns == null ? source.elements().size() : unknowns.size();
    long index = key.toLong().orElse(-1);
    if (index >= 0 && index < size) {
      Value element =
          unknowns == null
              ? source.elements().get((int) index)
              : Value.unknown(unknowns.get((int) index));
      return new Found(element.withMarks(source.marks()));
    }
    if (key.signum() < 0 || !key.isInteger()) {
      return invalidIndex("An index is a whole number, counted from 0 at the first element.");
    }
    return invalidIndex(
        size == 0
            ? "The collection is empty."
            : "The index is past the collection's last element. The first element has index 0.");
  }

  private static Lookup named(
      Value source, String name, String summary, boolean secretKey, boolean hidden) {
    Value element =
        source.isKnown()
            ? source.entries().get(name)
            : switch (source.type()) {
              case MapType map -> Value.unknown(map.element());
              case ObjectType object -> {
                Type type = object.attributes().get(name);
                yield type == null ? null : Value.unknown(type);
              }
              default -> null;
            };
    if (element != null) {
      return new Found(element.withMarks(source.marks()));
    }
    return new Missing(
        summary,
        () -> {
          String start =
              source.type() instanceof ObjectType
                  ? "This object has no attribute "
                  : "This map has no key ";
          if (secretKey) {
            return start + "of that name.";
          }
          Set<String> names =
              source.type() instanceof ObjectType object
                  ? object.attributes().keySet()
                  : source.entries().keySet();
          String hint = hidden || source.marks() != Marks.NONE ? "" : Suggestions.hint(name, names);
          return start + Quoting.SOURCE.quote(Facts.shorten(name)) + "." + hint;
        });
  }

  private static Lookup invalidIndex(String detail) {
    return new Missing("Invalid index", () -> detail);
  }
}
