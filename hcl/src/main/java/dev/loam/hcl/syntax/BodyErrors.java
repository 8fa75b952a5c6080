package dev.loam.hcl.syntax;

import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.Suggestions;
import java.util.Map;

/** The complaints about a body's shape that both syntaxes share. */
final class BodyErrors {
  private BodyErrors() {}

  static void checkRequired(
      BodySchema schema, Map<String, Attribute> found, Range place, Diagnostics diagnostics) {
    schema
        .attributes()
        .forEach((name, required) -> {
          if (required && !found.containsKey(name)) {
            diagnostics.error(
                "Missing required argument",
                "This block needs a value for \"" + name + "\".",
                place);
          }
        });
  }

  static void unexpectedArgument(
      String name, Range place, BodySchema schema, Diagnostics diagnostics) {
    String hint =
        schema.blocks().containsKey(name)
            ? " It is a block: write " + name + " { ... } without the equals sign."
            : Suggestions.hint(name, schema.attributes().keySet());
    diagnostics.error(
        "Unsupported argument", "No argument named \"" + name + "\" belongs here." + hint, place);
  }

  static void unexpectedBlock(Block block, BodySchema schema, Diagnostics diagnostics) {
    String type = block.type();
    String hint =
        schema.attributes().containsKey(type)
            ? " It is an argument: write " + type + " = ... with an equals sign."
            : Suggestions.hint(type, schema.blocks().keySet());
    Range header = block.header();
    diagnostics.error(
        "Unsupported block type",
        "No block of type \"" + type + "\" belongs here." + hint,
        new Range(header.file(), header.start(), header.start() + type.length()));
  }
}
