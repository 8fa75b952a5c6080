package dev.loam.values.codec;

import static dev.loam.values.StringValue.wellFormed;

import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Type.MapType;
import dev.loam.values.Type.ObjectType;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.ValuePath;
import dev.loam.values.convert.Conversions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Reads the JSON value at a parser's current token. */
final class JsonValueReader {
  private JsonValueReader() {}

  static Value read(JsonParser in, Type type) {
    JsonToken token = in.currentToken();
    if (token == JsonToken.VALUE_NULL) {
      return Value.nullOf(type.withoutOptional());
    }
    if (type instanceof Type.Primitive && token.isScalarValue()) {
      return type == Type.STRING
          ? Value.of(wellFormed(in.getString()))
          : Conversions.convert(readImplied(in), type);
    }
    if (token == JsonToken.START_ARRAY && Type.isSequence(type)) {
      List<Value> elements = new ArrayList<>();
      while (in.nextToken() != JsonToken.END_ARRAY) {
        try {
          elements.add(read(in, Shapes.memberType(type, elements.size())));
        } catch (ValueException failure) {
          throw failure.inside(new ValuePath.Index(Value.of(elements.size())));
        }
      }
      return Shapes.sequence(type, elements);
    }
    return switch (type) {
      case ObjectType object when token == JsonToken.START_OBJECT -> readObject(in, object);
      case MapType map when token == JsonToken.START_OBJECT -> readMap(in, map);
      case Type.Dynamic _ when token == JsonToken.START_OBJECT -> readWrapped(in);
      case Type.Dynamic _ -> throw badWrapper();
      default ->
          throw new ValueException(
              "expected "
                  + type.describe()
                  + ", but found a JSON "
                  + (token.isScalarValue()
                      ? "scalar"
                      : token == JsonToken.START_ARRAY ? "array" : "object"));
    };
  }

  private static Value readObject(JsonParser in, ObjectType type) {
    Value[] attributes = new Value[type.attributes().size()];
    int position = -1;
    for (String name = in.nextName(); name != null; name = in.nextName()) {
      position = Shapes.position(type, name, position + 1);
      in.nextToken();
      try {
        attributes[position] = read(in, type.attributes().valueAt(position));
      } catch (ValueException failure) {
        throw failure.inside(new ValuePath.Attribute(name));
      }
    }
    return Shapes.object(type, attributes);
  }

  private static Value readMap(JsonParser in, MapType type) {
    NameMap.Builder<Value> entries = NameMap.builder();
    for (String key = in.nextName(); key != null; key = in.nextName()) {
      in.nextToken();
      try {
        entries.put(key, read(in, type.element()));
      } catch (ValueException failure) {
        throw failure.inside(new ValuePath.Index(Value.of(key)));
      }
    }
    return Shapes.map(type, entries.build());
  }

  private static Value readWrapped(JsonParser in) {
    Type type = null;
    byte[] body = null;
    for (String name = in.nextName(); name != null; name = in.nextName()) {
      in.nextToken();
      switch (name) {
        case "type" -> type = TypeJson.read(in);
        // The value comes before the type that is needed to read it.
        case "value" -> body = Json.bytes(out -> Json.copy(in, out));
        default -> throw badWrapper();
      }
    }
    if (type == null || body == null) {
      throw badWrapper();
    }
    return ValueJson.decode(body, type);
  }

  private static ValueException badWrapper() {
    return new ValueException("expected a JSON object with just \"value\" and \"type\"");
  }

  static Value readImplied(JsonParser in) {
    return switch (in.currentToken()) {
      case VALUE_STRING -> Value.of(wellFormed(in.getString()));
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> Shapes.number(in.getString());
      case VALUE_TRUE -> Value.TRUE;
      case VALUE_FALSE -> Value.FALSE;
      case VALUE_NULL -> Value.NULL;
      case START_ARRAY -> {
        List<Value> elements = new ArrayList<>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
          elements.add(readImplied(in));
        }
        yield Value.tuple(elements);
      }
      case START_OBJECT -> {
        Map<String, Value> attributes = new LinkedHashMap<>();
        for (String name = in.nextName(); name != null; name = in.nextName()) {
          in.nextToken();
          Value value = readImplied(in);
          Value earlier = attributes.put(wellFormed(name), value);
          if (earlier != null && !earlier.type().equals(value.type())) {
            throw new ValueException(
                "an object has the same key twice, with values of different types");
          }
        }
        yield Value.object(attributes);
      }
      default -> throw new ValueException("expected a JSON value");
    };
  }
}
