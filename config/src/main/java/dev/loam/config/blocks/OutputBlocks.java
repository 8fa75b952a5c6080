package dev.loam.config.blocks;

import dev.loam.config.tree.Output;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Expression;
import java.util.Objects;

/** Reads output blocks. */
final class OutputBlocks {
  private static final BodySchema SCHEMA =
      BodySchema.builder()
          .required("value")
          .optional("type", "description", "sensitive", "ephemeral", "deprecated", "depends_on")
          .block("precondition")
          .build();

  private OutputBlocks() {}

  static Output read(Declaration declaration, Diagnostics diagnostics) {
    BlockSettings settings = BlockSettings.of(declaration.body(), SCHEMA, diagnostics);
    Expression type = settings.content().expression("type");
    return new Output(
        declaration.name(),
        Objects.requireNonNullElse(
            settings.content().expression("value"), new Expression.Invalid(declaration.range())),
        type == null ? null : VariableBlocks.type(type, diagnostics),
        settings.text("description"),
        settings.flag("sensitive", false),
        settings.flag("ephemeral", false),
        settings.text("deprecated"),
        settings.content().attribute("deprecated") instanceof Attribute written
            ? written.range()
            : null,
        settings.dependsOn(),
        ConditionBlocks.read(settings, "precondition"),
        declaration.range());
  }
}
