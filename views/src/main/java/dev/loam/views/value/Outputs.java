package dev.loam.views.value;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.state.OutputValue;
import dev.loam.values.BoolValue;
import dev.loam.values.NameMap;
import dev.loam.values.NumberValue;
import dev.loam.values.Quoting;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import dev.loam.values.codec.Json;
import dev.loam.values.codec.ValueJson;
import dev.loam.views.terminal.Terminal;
import tools.jackson.core.JsonGenerator;

/**
 * The forms of the {@code output} command. One output asked for by name is shown even if sensitive.
 */
public final class Outputs {
  private Outputs() {}

  public static void printAll(Terminal terminal, NameMap<OutputValue> outputs) {
    outputs.forEach((name, output) ->
        terminal.println(
            name
                + " = "
                + (output.sensitive() && !terminal.preferences().showSensitive()
                    ? "<sensitive>"
                    : ValueText.of(output.value()))));
  }

  public static void print(Terminal terminal, Value value) {
    terminal.println(ValueText.of(value));
  }

  public static void printAllJson(Terminal terminal, NameMap<OutputValue> outputs) {
    try (JsonGenerator json = Json.prettyGenerator(terminal.stream())) {
      write(outputs, true, json);
    }
    terminal.raw("\n");
  }

  public static void printJson(Terminal terminal, Value value) {
    terminal.raw(Json.bytes(json -> PlainJson.write(value, json)));
    terminal.raw("\n");
  }

  /** Throws a {@link DiagnosticException} unless the value is a string, a number or a bool. */
  public static void printRaw(Terminal terminal, String name, Value value) {
    terminal.raw(
        switch (value.unmarked()) {
          case StringValue string -> string.text();
          case NumberValue number -> number.toPlainString();
          case BoolValue bool -> String.valueOf(bool.value());
          default ->
              throw new DiagnosticException(
                  "Output has no raw form",
                  "-raw prints a string, a number or a bool, but the output "
                      + Quoting.DISPLAY.quote(name)
                      + (value.isNull() ? " is null" : " has the type " + value.type().describe())
                      + ". Use -json for any other value.");
        });
  }

  /** An object of each output's sensitivity, type and value. */
  public static void write(
      NameMap<OutputValue> outputs, boolean revealSensitive, JsonGenerator json) {
    json.writeStartObject();
    outputs.forEach((name, output) -> {
      json.writeObjectPropertyStart(name).writeBooleanProperty("sensitive", output.sensitive());
      ValueJson.writeType(output.value().type(), json.writeName("type"));
      if (revealSensitive || !output.sensitive()) {
        PlainJson.write(output.value(), json.writeName("value"));
      }
      json.writeEndObject();
    });
    json.writeEndObject();
  }
}
