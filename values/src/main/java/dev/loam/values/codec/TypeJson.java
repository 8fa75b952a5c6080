package dev.loam.values.codec;

import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Type.CollectionType;
import dev.loam.values.Type.ObjectType;
import dev.loam.values.Type.TupleType;
import dev.loam.values.ValueException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Types as JSON, such as {@code ["list","string"]}. */
final class TypeJson {
  private TypeJson() {}

  static void write(Type type, JsonGenerator out) {
    switch (type) {
      case Type.Dynamic _ -> out.writeString("dynamic");
      case Type.Primitive primitive -> out.writeString(primitive.toString());
      case CollectionType collection -> {
        out.writeStartArray().writeString(collection.keyword());
        write(collection.element(), out);
        out.writeEndArray();
      }
      case TupleType tuple -> {
        out.writeStartArray().writeString("tuple").writeStartArray();
        for (Type element : tuple.elements()) {
          write(element, out);
        }
        out.writeEndArray().writeEndArray();
      }
      case ObjectType object -> {
        out.writeStartArray().writeString("object").writeStartObject();
        for (int i = 0; i < object.attributes().size(); i++) {
          write(object.attributes().valueAt(i), out.writeName(object.attributes().keyAt(i)));
        }
        out.writeEndObject();
        if (!object.optional().isEmpty()) {
          out.writeStartArray();
          object.optional().stream().sorted(NameMap.ORDER).forEach(out::writeString);
          out.writeEndArray();
        }
        out.writeEndArray();
      }
    }
  }

  static Type read(JsonParser in) {
    if (in.currentToken() == JsonToken.VALUE_STRING) {
      return switch (in.getString()) {
        case "string" -> Type.STRING;
        case "number" -> Type.NUMBER;
        case "bool" -> Type.BOOL;
        case "dynamic" -> Type.ANY;
        default -> throw malformed();
      };
    }
    require(in.currentToken() == JsonToken.START_ARRAY && in.nextToken() == JsonToken.VALUE_STRING);
    String kind = in.getString();
    in.nextToken();
    if (kind.equals("object")) {
      return readObject(in);
    }
    Type type =
        switch (kind) {
          case "list" -> Type.list(read(in));
          case "set" -> Type.set(read(in));
          case "map" -> Type.map(read(in));
          case "tuple" -> readTuple(in);
          default -> throw malformed();
        };
    require(in.nextToken() == JsonToken.END_ARRAY);
    return type;
  }

  // Terraform writes null for the members of some empty tuples and objects.
  private static Type readTuple(JsonParser in) {
    List<Type> elements = new ArrayList<>();
    if (in.currentToken() != JsonToken.VALUE_NULL) {
      require(in.currentToken() == JsonToken.START_ARRAY);
      while (in.nextToken() != JsonToken.END_ARRAY) {
        elements.add(read(in));
      }
    }
    return Type.tuple(elements);
  }

  private static Type readObject(JsonParser in) {
    NameMap.Builder<Type> attributes = NameMap.builder();
    if (in.currentToken() != JsonToken.VALUE_NULL) {
      require(in.currentToken() == JsonToken.START_OBJECT);
      for (String name = in.nextName(); name != null; name = in.nextName()) {
        in.nextToken();
        attributes.put(name, read(in));
      }
    }
    Set<String> optional = new HashSet<>();
    if (in.nextToken() == JsonToken.START_ARRAY) {
      while (in.nextToken() == JsonToken.VALUE_STRING) {
        optional.add(in.getString());
      }
      require(in.currentToken() == JsonToken.END_ARRAY);
      in.nextToken();
    }
    require(in.currentToken() == JsonToken.END_ARRAY);
    return new ObjectType(attributes.build(), optional);
  }

  private static void require(boolean condition) {
    if (!condition) {
      throw malformed();
    }
  }

  private static ValueException malformed() {
    return new ValueException("the description of a type is malformed");
  }
}
