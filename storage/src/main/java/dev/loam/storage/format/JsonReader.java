package dev.loam.storage.format;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Bytes;
import dev.loam.values.NameMap;
import dev.loam.values.ValueException;
import dev.loam.values.codec.Json;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * Walks a JSON document. Each method reads the value at the current token, and a null stands for an
 * empty value.
 */
public final class JsonReader {
  private final JsonParser parser;

  private JsonReader(JsonParser parser) {
    this.parser = parser;
  }

  /** Throws a {@link FormatException} whatever is wrong, and never quotes the content. */
  public static <T> T read(byte[] json, java.util.function.Function<JsonReader, T> reader) {
    try (JsonParser parser = Json.parser(json)) {
      if (parser.nextToken() == null) {
        throw new FormatException("it is empty");
      }
      T result = reader.apply(new JsonReader(parser));
      if (parser.nextToken() != null) {
        throw new FormatException("there is more after the end of the document");
      }
      return result;
    } catch (JacksonException e) {
      throw new FormatException(
          e instanceof tools.jackson.core.exc.UnexpectedEndOfInputException
              ? "it ends in the middle"
              : "it is not valid JSON"
                  + (e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr()));
    } catch (ValueException e) {
      throw new FormatException("a value does not fit its type");
    } catch (IllegalArgumentException | IndexOutOfBoundsException | DateTimeException e) {
      throw new FormatException("it is damaged");
    } catch (DiagnosticException e) {
      throw new FormatException(e.diagnostics().getFirst().summary());
    }
  }

  public JsonParser parser() {
    return parser;
  }

  public boolean isNull() {
    return parser.currentToken() == JsonToken.VALUE_NULL;
  }

  /** Calls {@code field} at each value of an object. It must read or skip that value. */
  public void fields(Consumer<String> field) {
    if (isNull()) {
      return;
    }
    expect(parser.currentToken() == JsonToken.START_OBJECT, "an object");
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String name = parser.currentName();
      parser.nextToken();
      field.accept(name);
    }
  }

  public <T> NameMap<T> map(Supplier<T> value) {
    Map<String, T> values = new HashMap<>();
    fields(name -> values.put(name, value.get()));
    return NameMap.copyOf(values);
  }

  public <T> List<T> list(Supplier<T> item) {
    if (isNull()) {
      return List.of();
    }
    expect(parser.currentToken() == JsonToken.START_ARRAY, "an array");
    List<T> items = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      items.add(item.get());
    }
    return List.copyOf(items);
  }

  public String text() {
    expect(isNull() || parser.currentToken() == JsonToken.VALUE_STRING, "a string");
    return isNull() ? "" : parser.getString();
  }

  /** Empty for anything but a string. */
  public String textOrSkip() {
    skip();
    return parser.currentToken() == JsonToken.VALUE_STRING ? parser.getString() : "";
  }

  public long number() {
    expect(isNull() || parser.currentToken() == JsonToken.VALUE_NUMBER_INT, "a whole number");
    return isNull() ? 0 : parser.getLongValue();
  }

  public boolean flag() {
    expect(
        isNull()
            || parser.currentToken() == JsonToken.VALUE_TRUE
            || parser.currentToken() == JsonToken.VALUE_FALSE,
        "true or false");
    return parser.currentToken() == JsonToken.VALUE_TRUE;
  }

  public Bytes binary() {
    return isNull() ? Bytes.EMPTY : Bytes.wrap(parser.getBinaryValue());
  }

  /** The value as compact JSON. */
  public Bytes raw() {
    return isNull() ? Bytes.EMPTY : Bytes.wrap(Json.bytes(out -> Json.copy(parser, out)));
  }

  public <E extends Enum<E>> E constant(Class<E> type) {
    String name = text().toUpperCase(Locale.ROOT);
    return Arrays.stream(type.getEnumConstants())
        .filter(constant -> constant.name().equals(name))
        .findFirst()
        .orElseThrow(() ->
            new FormatException(
                "line " + parser.currentLocation().getLineNr() + " has an unknown word"));
  }

  public void skip() {
    parser.skipChildren();
  }

  private void expect(boolean holds, String what) {
    if (!holds) {
      throw new FormatException(
          "line " + parser.currentLocation().getLineNr() + " should have " + what);
    }
  }
}
