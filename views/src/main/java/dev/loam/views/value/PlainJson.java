package dev.loam.views.value;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.values.BoolValue;
import dev.loam.values.MappingValue;
import dev.loam.values.MarkedValue;
import dev.loam.values.NullValue;
import dev.loam.values.NumberValue;
import dev.loam.values.SequenceValue;
import dev.loam.values.StringValue;
import dev.loam.values.Type;
import dev.loam.values.UnknownValue;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.function.Predicate;
import tools.jackson.core.JsonGenerator;

/**
 * Values as JSON without their types, and the parallel trees that say what is unknown or sensitive.
 */
public final class PlainJson {
  private PlainJson() {}

  /** Marks are ignored. An unknown is left out of an object, and is null anywhere else. */
  public static void write(Value value, JsonGenerator json) {
    switch (value) {
      case MarkedValue marked -> write(marked.inner(), json);
      case NullValue _, UnknownValue _ -> json.writeNull();
      case StringValue string -> json.writeString(string.text());
      case BoolValue bool -> json.writeBoolean(bool.value());
      case NumberValue number when number.isInfinite() ->
          throw new DiagnosticException(
              "Cannot write infinity", "JSON has no way to write an infinite number.");
      case NumberValue number -> json.writeNumber(number.toPlainString());
      case SequenceValue sequence -> {
        json.writeStartArray();
        sequence.elements().forEach(element -> write(element, json));
        json.writeEndArray();
      }
      case MappingValue mapping -> {
        json.writeStartObject();
        mapping
            .entries()
            .forEach((name, member) -> {
              if (member.isKnown()) {
                write(member, json.writeName(name));
              }
            });
        json.writeEndObject();
      }
    }
  }

  public static void writeUnknowns(Value value, JsonGenerator json) {
    flags(value, part -> !part.isKnown(), json);
  }

  public static void writeSensitivity(Value value, JsonGenerator json) {
    flags(value, part -> part.marks().sensitive(), json);
  }

  public static void writePath(ValuePath path, JsonGenerator json) {
    json.writeStartArray();
    for (ValuePath.Step step : path.steps()) {
      switch (step) {
        case ValuePath.Attribute attribute -> json.writeString(attribute.name());
        case ValuePath.Index index -> write(index.key(), json);
      }
    }
    json.writeEndArray();
  }

  /**
   * True where the test holds; containers keep their shape, and objects leave out what is false.
   */
  private static void flags(Value value, Predicate<Value> test, JsonGenerator json) {
    if (test.test(value) || isLeaf(value)) {
      json.writeBoolean(test.test(value));
    } else if (Type.isMapping(value.type())) {
      json.writeStartObject();
      if (value.isKnown()) {
        value
            .entries()
            .forEach((name, member) -> {
              if (test.test(member) || !isLeaf(member)) {
                flags(member, test, json.writeName(name));
              }
            });
      }
      json.writeEndObject();
    } else {
      json.writeStartArray();
      if (value.isKnown()) {
        value.elements().forEach(element -> flags(element, test, json));
      }
      json.writeEndArray();
    }
  }

  private static boolean isLeaf(Value value) {
    return value.isNull()
        || value.type() instanceof Type.Primitive
        || value.type() instanceof Type.Dynamic;
  }
}
