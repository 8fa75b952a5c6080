package dev.loam.functions;

import static dev.loam.functions.Definitions.neverNull;
import static dev.loam.functions.Definitions.refusal;
import static dev.loam.functions.Definitions.undefined;
import static dev.loam.values.Type.isSequence;

import dev.loam.functions.yaml.YamlReader;
import dev.loam.functions.yaml.YamlWriter;
import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.Parameter;
import dev.loam.values.Refinement;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.codec.ValueJson;
import java.nio.charset.StandardCharsets;

/** Functions that read and write JSON, YAML and CSV. */
final class DocumentFunctions {
  private DocumentFunctions() {}

  static Function create(String name) {
    return switch (name) {
      case "jsonencode" ->
          neverNull("Writes a value as JSON.")
              .parameter(Parameter.of("val", Type.ANY).orNull().orUnknown().orDynamicType())
              .returns(Type.STRING)
              .build((arguments, _) -> encodeJson(arguments.getFirst()));
      case "jsondecode" ->
          Function.builder("Reads JSON text.")
              .parameter("str", Type.STRING)
              .returns(arguments ->
                  arguments.getFirst().isKnown()
                      ? Type.ANY
                      : jsonType(Refinement.of(arguments.getFirst()).prefix()))
              .build((arguments, _) -> ValueJson.decodeImplied(arguments.getFirst().asString()));
      case "yamlencode" ->
          Function.builder("Writes a value as YAML in block style.")
              .parameter(Parameter.of("value", Type.ANY).orNull().orDynamicType())
              .returns(Type.STRING)
              .build((arguments, type) ->
                  arguments.getFirst().isWhollyKnown()
                      ? Value.of(YamlWriter.write(arguments.getFirst()))
                      : Value.unknown(type));
      case "yamldecode" ->
          Function.builder("Reads one YAML document.")
              .parameter("src", Type.STRING)
              .build((arguments, _) -> YamlReader.read(arguments.getFirst().asString()));
      case "csvdecode" ->
          neverNull("Reads CSV text as a list of objects, named by the first line.")
              .parameter("str", Type.STRING)
              .build((arguments, _) -> CsvReader.read(arguments.getFirst().asString()));
      default -> throw undefined(name);
    };
  }

  /** The value must be wholly known and unmarked. */
  static String json(Value value) {
    return new String(ValueJson.encode(value, value.type()), StandardCharsets.UTF_8);
  }

  private static Value encodeJson(Value value) {
    if (value.isWhollyKnown()) {
      return Value.of(json(value));
    }
    Type type = value.type();
    String start =
        type == Type.STRING ? "\"" : isSequence(type) ? "[" : Type.isMapping(type) ? "{" : "";
    return Value.unknown(
        Type.STRING, Refinement.NONE.withFullPrefix(Refinement.of(value).notNull() ? start : ""));
  }

  /** What the start of a JSON text says about its type. */
  private static Type jsonType(String prefix) {
    return switch (prefix.isBlank() ? 'n' : prefix.strip().charAt(0)) {
      case '{', '[', 'n' -> Type.ANY;
      case '"' -> Type.STRING;
      case 't', 'f' -> Type.BOOL;
      case '-', '.', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9' -> Type.NUMBER;
      default -> throw refusal(0, "no JSON text starts as it does");
    };
  }
}
