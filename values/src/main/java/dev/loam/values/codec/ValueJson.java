package dev.loam.values.codec;

import dev.loam.values.BoolValue;
import dev.loam.values.Internal;
import dev.loam.values.MappingValue;
import dev.loam.values.MarkedValue;
import dev.loam.values.NullValue;
import dev.loam.values.NumberValue;
import dev.loam.values.SequenceValue;
import dev.loam.values.StringValue;
import dev.loam.values.Type;
import dev.loam.values.UnknownValue;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.Values;
import dev.loam.values.convert.Conversions;
import java.util.List;
import java.util.function.Function;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.exc.StreamConstraintsException;

/**
 * Values and types as JSON, in the form that state files use. Where the constraint is {@code any},
 * the value is wrapped together with its type. Failures are {@link ValueException}s.
 *
 * <p>The {@code read} methods start at the parser's current token, or its first if it has none yet,
 * and stop on the value's last token.
 */
public final class ValueJson {
  private ValueJson() {}

  public static byte[] encode(Value value, Type constraint) {
    return Json.bytes(out -> write(value, constraint, out));
  }

  public static Value decode(byte[] json, Type type) {
    return whole(Json.parser(json), parser -> read(parser, type));
  }

  /** Reads any JSON: arrays become tuples and objects become objects. */
  public static Value decodeImplied(byte[] json) {
    return whole(Json.parser(json), ValueJson::readImplied);
  }

  /** Reads as {@code jsondecode} does, which stops at a spare closing bracket after the value. */
  public static Value decodeImplied(String json) {
    return guarded(
        Json.parser(json),
        parser -> {
          Value value = readImplied(parser);
          String rest =
              parser.currentToken().isStructEnd()
                  ? json.substring((int) parser.currentLocation().getCharOffset()).stripLeading()
                  : "";
          return rest.startsWith("]") || rest.startsWith("}") ? value : atEnd(parser, value);
        });
  }

  public static byte[] encodeType(Type type) {
    return Json.bytes(out -> writeType(type, out));
  }

  public static Type decodeType(byte[] json) {
    return whole(Json.parser(json), ValueJson::readType);
  }

  @Internal
  public static Value read(JsonParser parser, Type type) {
    return JsonValueReader.read(started(parser), type);
  }

  @Internal
  public static Value readImplied(JsonParser parser) {
    return JsonValueReader.readImplied(started(parser));
  }

  @Internal
  public static Type readType(JsonParser parser) {
    return TypeJson.read(started(parser));
  }

  @Internal
  public static void writeType(Type type, JsonGenerator out) {
    TypeJson.write(type, out);
  }

  /** Writes a wholly known, unmarked value, converting it to the constraint if need be. */
  @Internal
  public static void write(Value value, Type constraint, JsonGenerator out) {
    writeConforming(Conversions.convert(value, constraint), constraint, out);
  }

  private static void writeConforming(Value value, Type constraint, JsonGenerator out) {
    if (constraint == Type.ANY && value.type() != Type.ANY) {
      out.writeStartObject().writeName("value");
      writeConforming(value, value.type(), out);
      writeType(value.type(), out.writeName("type"));
      out.writeEndObject();
      return;
    }
    switch (value) {
      case MarkedValue _ ->
          throw new ValueException("a sensitive or ephemeral value cannot be written as JSON");
      case UnknownValue _ ->
          throw new ValueException("a value that is not yet known cannot be written as JSON");
      case NullValue _ -> out.writeNull();
      case StringValue string -> out.writeString(string.text());
      case BoolValue bool -> out.writeBoolean(bool.value());
      case NumberValue number when number.isInfinite() ->
          throw new ValueException("JSON has no way to write infinity");
      case NumberValue number -> out.writeNumber(number.toPlainString());
      case SequenceValue _ -> {
        writeChildren(value, constraint, out.writeStartArray());
        out.writeEndArray();
      }
      case MappingValue _ -> {
        writeChildren(value, constraint, out.writeStartObject());
        out.writeEndObject();
      }
    }
  }

  private static void writeChildren(Value container, Type constraint, JsonGenerator out) {
    List<Value> children = Values.children(container);
    for (int i = 0; i < children.size(); i++) {
      if (container instanceof MappingValue mapping) {
        out.writeName(mapping.entries().keyAt(i));
      }
      try {
        writeConforming(children.get(i), Shapes.memberType(constraint, i), out);
      } catch (ValueException failure) {
        throw failure.inside(Values.stepTo(container, i));
      }
    }
  }

  private static JsonParser started(JsonParser parser) {
    if (parser.currentToken() == null && parser.nextToken() == null) {
      throw new ValueException("the JSON text is empty");
    }
    return parser;
  }

  private static <T> T whole(JsonParser parser, Function<JsonParser, T> reader) {
    return guarded(parser, _ -> atEnd(parser, reader.apply(parser)));
  }

  private static <T> T atEnd(JsonParser parser, T result) {
    if (parser.nextToken() != null) {
      throw new ValueException("more text follows the JSON value");
    }
    return result;
  }

  private static <T> T guarded(JsonParser parser, Function<JsonParser, T> reader) {
    try (parser) {
      return reader.apply(parser);
    } catch (StreamConstraintsException failure) {
      throw new ValueException(
          "the JSON nests more than "
              + Json.MAX_DEPTH
              + " levels deep or has a number that is too long");
    } catch (JacksonException failure) {
      // Jackson's own message quotes the text, which may be secret.
      var place = failure.getLocation();
      throw new ValueException(
          "the text is not valid JSON"
              + (place == null
                  ? ""
                  : " at line " + place.getLineNr() + ", column " + place.getColumnNr()));
    }
  }
}
