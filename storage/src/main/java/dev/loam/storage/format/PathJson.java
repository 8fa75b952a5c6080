package dev.loam.storage.format;

import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import dev.loam.values.codec.ValueJson;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** Paths into values, as state files spell them. */
final class PathJson {
  private PathJson() {}

  static void writeAll(JsonGenerator out, String name, List<ValuePath> paths) {
    out.writeArrayPropertyStart(name);
    paths.forEach(path -> write(out, path));
    out.writeEndArray();
  }

  static void write(JsonGenerator out, ValuePath path) {
    out.writeStartArray();
    for (ValuePath.Step step : path.steps()) {
      out.writeStartObject();
      switch (step) {
        case ValuePath.Attribute(String name) ->
            out.writeStringProperty("type", "get_attr").writeStringProperty("value", name);
        case ValuePath.Index(Value key) ->
            ValueJson.write(
                key, Type.ANY, out.writeStringProperty("type", "index").writeName("value"));
      }
      out.writeEndObject();
    }
    out.writeEndArray();
  }

  static ValuePath read(JsonReader in) {
    return new ValuePath(
        in.list(() -> {
          List<ValuePath.Step> step = new ArrayList<>(1);
          in.fields(name -> {
            if (!name.equals("value")) {
              in.skip();
            } else {
              step.add(
                  in.parser().isExpectedStartObjectToken()
                      ? new ValuePath.Index(ValueJson.read(in.parser(), Type.ANY))
                      : new ValuePath.Attribute(in.text()));
            }
          });
          return FormatException.required(step.isEmpty() ? null : step.getFirst(), "value");
        }));
  }
}
