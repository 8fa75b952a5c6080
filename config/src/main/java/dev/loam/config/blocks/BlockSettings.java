package dev.loam.config.blocks;

import dev.loam.config.tree.Repetition;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Content;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Overlay;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.convert.Conversions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arguments of a block that the language itself defines, read as constants. */
record BlockSettings(Content content, Diagnostics diagnostics) {
  static BlockSettings of(Body body, BodySchema schema, Diagnostics diagnostics) {
    return new BlockSettings(body.content(schema, diagnostics), diagnostics);
  }

  boolean flag(String name, boolean fallback) {
    Value value = constant(name, Type.BOOL);
    return value == null ? fallback : value.asBoolean();
  }

  @Nullable String text(String name) {
    Value value = constant(name, Type.STRING);
    return value == null ? null : value.asString();
  }

  private @Nullable Value constant(String name, Type type) {
    Expression expression = content.expression(name);
    return expression == null ? null : constant(name, expression, type, diagnostics);
  }

  /** The value of a constant that may not be null, or null after an error. */
  static @Nullable Value constant(
      String name, Expression expression, Type type, Diagnostics diagnostics) {
    try {
      Value value =
          Conversions.convert(Evaluator.evaluate(expression, Scope.CONSTANT, diagnostics), type);
      if (!value.isNull()) {
        return value.isKnown() ? value : null;
      }
      diagnostics.error(
          "Invalid " + name, "It must be a " + type + ", not null.", expression.range());
    } catch (ValueException e) {
      diagnostics.error(
          "Invalid " + name,
          "The value is unsuitable: " + e.getMessage() + ".",
          expression.range());
    }
    return null;
  }

  /** Whether the argument is the second of the two keywords that it may be. */
  boolean choice(String name, String usual, String other) {
    Expression expression = content.expression(name);
    String keyword =
        expression == null
            ? usual
            : Expressions.asKeyword(MetaReferences.unquote(expression, diagnostics));
    if (expression != null && !usual.equals(keyword) && !other.equals(keyword)) {
      diagnostics.error(
          "Invalid " + name,
          "It must be the word " + usual + " or the word " + other + ".",
          expression.range());
    }
    return other.equals(keyword);
  }

  /** The block of a type that may be written once. */
  @Nullable Block single(String type) {
    List<Block> blocks = content.blocks(type);
    for (int i = 1; i < blocks.size(); i++) {
      diagnostics.error(
          "Duplicate " + type + " block",
          "Only one may be written here, and there is one at " + blocks.getFirst().header() + ".",
          blocks.get(i).header());
    }
    return blocks.isEmpty() ? null : blocks.getFirst();
  }

  /**
   * The rest of the body, with the content of its {@code _} block, whose names are never
   * meta-arguments.
   */
  Body withEscaped(Body remaining) {
    Block escaped = single("_");
    return escaped == null ? remaining : Overlay.of(remaining, escaped.body());
  }

  void refuseReserved(String... types) {
    for (String type : types) {
      for (Block block : content.blocks(type)) {
        diagnostics.error(
            "Reserved block type", "A " + type + " block cannot be written here.", block.header());
      }
    }
  }

  /** Refuses blocks that Terraform or OpenTofu has, rather than plan without them. */
  void refuseUnsupported(String... types) {
    for (String type : types) {
      content
          .blocks(type)
          .forEach(block -> unsupported(type + " blocks", block.header(), diagnostics));
    }
  }

  static void unsupported(String feature, Range range, Diagnostics diagnostics) {
    diagnostics.error("Unsupported feature", "loam does not support " + feature + ".", range);
  }

  private Repetition repetition() {
    Attribute count = content.attribute("count");
    Attribute forEach = content.attribute("for_each");
    if (count != null && forEach != null) {
      diagnostics.error(
          "Both count and for_each",
          "A block repeats by one of the two. Remove the other.",
          forEach.nameRange());
    }
    if (count != null) {
      return new Repetition.Count(count.expression());
    }
    return forEach == null ? new Repetition.Single() : new Repetition.ForEach(forEach.expression());
  }

  /** {@code enabled} is from the lifecycle block. */
  Repetition repetition(@Nullable Attribute enabled) {
    Repetition repetition = repetition();
    if (enabled != null && repetition.hasKeys()) {
      diagnostics.error(
          "enabled with count or for_each",
          "enabled is for a block with one instance. Remove it, and let the count or the collection"
              + " be empty instead.",
          repetition.expressions().getFirst().range());
    }
    return enabled == null ? repetition : new Repetition.Enabled(enabled.expression());
  }

  List<Traversal> dependsOn() {
    Expression expression = content.expression("depends_on");
    return expression == null
        ? List.of()
        : MetaReferences.list("depends_on", expression, diagnostics);
  }
}
