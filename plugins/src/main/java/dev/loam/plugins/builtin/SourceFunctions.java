package dev.loam.plugins.builtin;

import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.FunctionException;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.format.Literals;
import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.model.schema.Documentation;
import dev.loam.model.schema.FunctionSchema;
import dev.loam.values.MappingValue;
import dev.loam.values.NameMap;
import dev.loam.values.Refinement;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The built-in provider's functions, which turn values into source text and back. */
final class SourceFunctions {
  static final NameMap<FunctionSchema> SCHEMAS =
      NameMap.copyOf(
          Map.of(
              "decode_tfvars",
                  schema(
                      "src",
                      Type.STRING,
                      Type.ANY,
                      "Read the text of a `.tfvars` file",
                      "Returns an object with an attribute for each variable that the text sets."),
              "encode_expr",
                  schema(
                      "value",
                      Type.ANY,
                      Type.STRING,
                      "Write a value as an expression",
                      "Returns source text for the value. Lists and sets become tuples, and maps"
                          + " become objects."),
              "encode_tfvars",
                  schema(
                      "value",
                      Type.ANY,
                      Type.STRING,
                      "Write an object as a `.tfvars` file",
                      "Returns text that sets a variable for each attribute of the object.")));

  private SourceFunctions() {}

  private static FunctionSchema schema(
      String parameter, Type type, Type result, String summary, String description) {
    return new FunctionSchema(
        List.of(new FunctionSchema.Argument(parameter, type, false, false, Documentation.NONE)),
        null,
        result,
        summary,
        new Documentation(description, false, false, ""));
  }

  static Value call(String function, Value argument) {
    if (argument.isNull()) {
      throw new FunctionException(0, "it must not be null");
    }
    if (!argument.isWhollyKnown()) {
      return function.equals("decode_tfvars")
          ? Value.DYNAMIC
          : Value.unknown(Type.STRING, Refinement.NOT_NULL);
    }
    return switch (function) {
      case "decode_tfvars" -> decodeVariables(argument.asString());
      case "encode_expr" -> Value.of(Literals.write(argument));
      case "encode_tfvars" -> Value.of(encodeVariables(argument));
      default -> throw new FunctionException("the built-in provider has no such function");
    };
  }

  private static Value decodeVariables(String text) {
    Diagnostics diagnostics = new Diagnostics();
    Map<String, Value> values = new HashMap<>();
    Hcl.parseFile(new SourceFile("text", text), diagnostics)
        .attributes(diagnostics)
        .forEach((name, attribute) ->
            values.put(
                name, Evaluator.evaluate(attribute.expression(), Scope.CONSTANT, diagnostics)));
    for (Diagnostic problem : diagnostics.list()) {
      if (problem.isError()) {
        throw new FunctionException(0, "it is not a valid variable file (" + problem + ")");
      }
    }
    return Value.object(values);
  }

  private static String encodeVariables(Value object) {
    if (!(object instanceof MappingValue mapping)) {
      throw new FunctionException(
          0, "it must be an object or a map, not " + object.type().describe());
    }
    for (String name : mapping.entries().keySet()) {
      if (!Hcl.isIdentifier(name)) {
        throw new FunctionException(0, Literals.quote(name) + " cannot be the name of a variable");
      }
    }
    return Literals.writeAttributes(mapping.entries());
  }
}
