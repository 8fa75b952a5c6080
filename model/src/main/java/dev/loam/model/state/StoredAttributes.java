package dev.loam.model.state;

import dev.loam.model.Bytes;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.codec.Json;
import dev.loam.values.codec.ValueJson;
import java.io.ByteArrayOutputStream;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Reads stored attributes under a schema that may have dropped some of them. */
public final class StoredAttributes {
  private StoredAttributes() {}

  /** Throws a {@link ValueException} if what remains does not fit the type. */
  public static Value decode(Bytes json, Type type) {
    return ValueJson.decode(prune(json, type).array(), type);
  }

  /** The same JSON without the attributes, at any depth, that {@code type} lacks. */
  public static Bytes prune(Bytes json, Type type) {
    ByteArrayOutputStream pruned = new ByteArrayOutputStream(json.array().length);
    try (JsonParser in = Json.parser(json.array());
        JsonGenerator out = Json.generator(pruned)) {
      if (in.nextToken() != null) {
        copy(in, type, out);
      }
    }
    return Bytes.wrap(pruned.toByteArray());
  }

  private static void copy(JsonParser in, Type type, JsonGenerator out) {
    if (in.currentToken() == JsonToken.START_OBJECT) {
      out.writeStartObject();
      while (in.nextToken() != JsonToken.END_OBJECT) {
        String name = in.currentName();
        Type member =
            switch (type) {
              case Type.ObjectType object -> object.attributes().get(name);
              case Type.MapType map -> map.element();
              default -> Type.ANY;
            };
        in.nextToken();
        if (member == null) {
          in.skipChildren();
        } else {
          out.writeName(name);
          copy(in, member, out);
        }
      }
      out.writeEndObject();
    } else if (in.currentToken() == JsonToken.START_ARRAY) {
      Type element =
          switch (type) {
            case Type.ListType list -> list.element();
            case Type.SetType set -> set.element();
            default -> Type.ANY;
          };
      out.writeStartArray();
      while (in.nextToken() != JsonToken.END_ARRAY) {
        copy(in, element, out);
      }
      out.writeEndArray();
    } else if (in.currentToken().isNumeric()) {
      out.writeNumber(in.getString());
    } else {
      out.copyCurrentEvent(in);
    }
  }
}
