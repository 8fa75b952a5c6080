package dev.loam.functions;

import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.FunctionTable;
import dev.loam.hcl.eval.Parameter;
import dev.loam.values.Internal;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.codec.Json;
import dev.loam.values.codec.ValueJson;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import tools.jackson.core.JsonGenerator;

/** The signatures of the built-in functions, in the JSON form of {@code metadata functions}. */
@Internal
public final class FunctionMetadata {
  private FunctionMetadata() {}

  /** One line of JSON, without a final newline. */
  public static byte[] json() {
    FunctionTable table =
        BuiltinFunctions.table(
            new FunctionContext(Path.of(""), null, true, null, FunctionTable.EMPTY));
    return Json.bytes(out -> {
      out.writeStartObject()
          .writeStringProperty("format_version", "1.0")
          .writeObjectPropertyStart("function_signatures");
      for (String name : new TreeSet<>(table.names())) {
        writeSignature(Objects.requireNonNull(table.find(name)), out.writeName(name));
      }
      out.writeEndObject().writeEndObject();
    });
  }

  private static void writeSignature(Function function, JsonGenerator out) {
    out.writeStartObject().writeStringProperty("description", function.description());
    ValueJson.writeType(returnType(function), out.writeName("return_type"));
    if (!function.parameters().isEmpty()) {
      out.writeArrayPropertyStart("parameters");
      function.parameters().forEach(parameter -> writeParameter(parameter, out));
      out.writeEndArray();
    }
    if (function.variadic() != null) {
      writeParameter(function.variadic(), out.writeName("variadic_parameter"));
    }
    out.writeEndObject();
  }

  /** The type of the result when no more is known of the arguments than the parameters say. */
  private static Type returnType(Function function) {
    List<Parameter> parameters = new ArrayList<>(function.parameters());
    if (function.variadic() != null) {
      parameters.add(function.variadic());
    }
    if (function.specialForm() == null
        && parameters.stream()
            .anyMatch(parameter -> parameter.type() == Type.ANY && !parameter.allowDynamicType())) {
      return Type.ANY;
    }
    return function
        .returnType()
        .of(parameters.stream().map(parameter -> Value.unknown(parameter.type())).toList());
  }

  private static void writeParameter(Parameter parameter, JsonGenerator out) {
    out.writeStartObject().writeStringProperty("name", parameter.name());
    if (!parameter.description().isEmpty()) {
      out.writeStringProperty("description", parameter.description());
    }
    if (parameter.allowNull()) {
      out.writeBooleanProperty("is_nullable", true);
    }
    ValueJson.writeType(parameter.type(), out.writeName("type"));
    out.writeEndObject();
  }
}
