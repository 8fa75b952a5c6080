package dev.loam.views.diff;

import dev.loam.values.StringValue;
import dev.loam.values.Value;
import dev.loam.values.codec.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * Reads JSON out of a string for display. A change from 1.0 to 1 is a change of that string, so
 * each number keeps its spelling: it is held as text behind a lone surrogate, which no real string
 * has.
 */
final class EmbeddedJson {
  private static final String NUMBER_TAG = "\udc00";

  private EmbeddedJson() {}

  /** The object or array that a string spells, if it does. */
  static @Nullable Value of(Value value) {
    if (!(value instanceof StringValue(String text))
        || !(text.startsWith("{") || text.startsWith("["))) {
      return null;
    }
    try (JsonParser parser = Json.parser(text)) {
      parser.nextToken();
      Value content = read(parser);
      return parser.nextToken() == null ? content : null;
    } catch (JacksonException notJson) {
      return null;
    }
  }

  /** The spelling of a number that was read here; null for any other value. */
  static @Nullable String number(Value value) {
    return value instanceof StringValue(String text) && text.startsWith(NUMBER_TAG)
        ? text.substring(1)
        : null;
  }

  private static Value read(JsonParser parser) {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        Map<String, Value> members = new HashMap<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
          String name = parser.currentName();
          parser.nextToken();
          members.put(name, read(parser));
        }
        yield Value.object(members);
      }
      case START_ARRAY -> {
        List<Value> elements = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          elements.add(read(parser));
        }
        yield Value.tuple(elements);
      }
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> Value.of(NUMBER_TAG + parser.getString());
      case VALUE_STRING ->
          Value.of(
              parser.getString().startsWith(NUMBER_TAG)
                  ? "\ufffd" + parser.getString().substring(1)
                  : parser.getString());
      case VALUE_TRUE -> Value.TRUE;
      case VALUE_FALSE -> Value.FALSE;
      default -> Value.NULL;
    };
  }
}
