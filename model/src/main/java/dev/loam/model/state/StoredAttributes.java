package dev.loam.model.state;

import dev.loam.model.Bytes;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.codec.Json;
import dev.loam.values.codec.ValueJson;
import org.jspecify.annotations.Nullable;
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
    try (JsonParser in = Json.parser(json.array())) {
      if (in.nextToken() == null || !hasSurplus(in, type)) {
        return json;
      }
    }
    try (JsonParser in = Json.parser(json.array())) {
      in.nextToken();
      return Bytes.wrap(Json.bytes(out -> copy(in, type, out)));
    }
  }

  /** Nearly always there is none, and looking is much quicker than copying. */
  private static boolean hasSurplus(JsonParser in, Type type) {
    if (in.currentToken() == JsonToken.START_OBJECT) {
      while (in.nextToken() != JsonToken.END_OBJECT) {
        Type member = member(type, in.currentName());
        in.nextToken();
        if (member == null || hasSurplus(in, member)) {
          return true;
        }
      }
    } else if (in.currentToken() == JsonToken.START_ARRAY) {
      while (in.nextToken() != JsonToken.END_ARRAY) {
        if (hasSurplus(in, element(type))) {
          return true;
        }
      }
    }
    return false;
  }

  private static @Nullable Type member(Type type, String name) {
    return switch (type) {
      case Type.ObjectType object -> object.attributes().get(name);
      case Type.MapType map -> map.element();
      default -> Type.ANY;
    };
  }

  private static Type element(Type type) {
    return switch (type) {
      case Type.ListType list -> list.element();
      case Type.SetType set -> set.element();
      default -> Type.ANY;
    };
  }

  private static void copy(JsonParser in, Type type, JsonGenerator out) {
    if (in.currentToken() == JsonToken.START_OBJECT) {
      out.writeStartObject();
      while (in.nextToken() != JsonToken.END_OBJECT) {
        String name = in.currentName();
        Type member = member(type, name);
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
      out.writeStartArray();
      while (in.nextToken() != JsonToken.END_ARRAY) {
        copy(in, element(type), out);
      }
      out.writeEndArray();
    } else if (in.currentToken().isNumeric()) {
      out.writeNumber(in.getString());
    } else {
      out.copyCurrentEvent(in);
    }
  }
}
