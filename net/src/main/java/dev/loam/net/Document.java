package dev.loam.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.values.NumberValue;
import dev.loam.values.ObjectValue;
import dev.loam.values.StringValue;
import dev.loam.values.TupleValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.Values;
import dev.loam.values.codec.Json;
import dev.loam.values.codec.ValueJson;
import dev.loam.values.convert.Conversions;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.core.JsonGenerator;

/** A JSON document from outside. A part that is absent, or of another kind, reads as empty. */
public record Document(Value value) {
  public static Document parse(byte[] json, String what) throws IOException {
    try {
      return new Document(ValueJson.decodeImplied(json));
    } catch (ValueException e) {
      throw new IOException(what + " is not valid JSON", e);
    }
  }

  public Map<String, Document> fields() {
    return value instanceof ObjectValue
        ? value.entries().mapValues((_, field) -> new Document(field))
        : Map.of();
  }

  public Document get(String name) {
    return new Document(
        value instanceof ObjectValue ? value.entries().getOrDefault(name, Value.NULL) : Value.NULL);
  }

  public List<Document> items() {
    return value instanceof TupleValue
        ? Values.children(value).stream().map(Document::new).toList()
        : List.of();
  }

  public List<String> texts() {
    return items().stream().map(Document::text).toList();
  }

  /** A string or a number. */
  public String text() {
    return value instanceof StringValue || value instanceof NumberValue
        ? Conversions.convert(value, Type.STRING).asString()
        : "";
  }

  public String text(String name) {
    return get(name).text();
  }

  public boolean isTrue(String name) {
    return get(name).value.equals(Value.of(true));
  }

  /** Each field as a text, in a map that may be changed. */
  public Map<String, String> mapping() {
    Map<String, String> texts = new TreeMap<>();
    fields().forEach((name, field) -> texts.put(name, field.text()));
    return texts;
  }

  /** A JSON object of texts, numbers, flags, documents, and lists and maps of these. */
  public static byte[] json(Map<String, ?> fields) {
    return Json.bytes(out -> write(out, fields));
  }

  private static void write(JsonGenerator out, Object item) {
    switch (item) {
      case Map<?, ?> fields -> {
        out.writeStartObject();
        new TreeMap<Object, Object>(fields)
            .forEach((name, field) -> write(out.writeName(name.toString()), field));
        out.writeEndObject();
      }
      case List<?> items -> {
        out.writeStartArray();
        items.forEach(each -> write(out, each));
        out.writeEndArray();
      }
      case Document part ->
          out.writeRawValue(new String(ValueJson.encode(part.value, part.value.type()), UTF_8));
      case Number number -> out.writeNumber(number.longValue());
      case Boolean flag -> out.writeBoolean(flag);
      default -> out.writeString(item.toString());
    }
  }

  /** The fields, in a map that may be changed. */
  public Map<String, Value> values() {
    return new TreeMap<>(value instanceof ObjectValue ? value.entries() : Map.of());
  }

  /** An object as indented JSON. */
  public static byte[] bytes(Map<String, Value> fields) {
    Value object = Value.object(fields);
    return Json.indent(ValueJson.encode(object, object.type()));
  }
}
