package dev.loam.config.blocks;

import dev.loam.config.tree.Condition;
import dev.loam.config.tree.Variable;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.eval.TypeConstraint;
import dev.loam.hcl.eval.TypeExpressions;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.values.Marks;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads variable blocks. */
final class VariableBlocks {
  private static final BodySchema SCHEMA =
      BodySchema.builder()
          .optional(
              "type",
              "default",
              "description",
              "nullable",
              "sensitive",
              "ephemeral",
              "const",
              "deprecated")
          .block("validation")
          .build();
  private static final List<String> RESERVED =
      List.of(
          "source",
          "version",
          "providers",
          "count",
          "for_each",
          "depends_on",
          "ignore_nested_deprecations",
          "lifecycle",
          "locals",
          "provider",
          "_");

  private VariableBlocks() {}

  static Variable read(Declaration declaration, Diagnostics diagnostics) {
    String name = declaration.name();
    if (RESERVED.contains(name)) {
      diagnostics.error(
          "Reserved variable name",
          "\""
              + name
              + "\" has its own meaning in a module block, so no variable can have that name.",
          declaration.block().labelRanges().getFirst());
    }
    BlockSettings settings = BlockSettings.of(declaration.body(), SCHEMA, diagnostics);
    Expression typeExpression = settings.content().expression("type");
    TypeConstraint type =
        typeExpression == null ? TypeConstraint.ANY : type(typeExpression, diagnostics);
    boolean nullable = settings.flag("nullable", true);
    Variable variable =
        new Variable(
            name,
            type,
            typeExpression != null,
            defaultValue(settings, type, nullable),
            settings.text("description"),
            nullable,
            settings.flag("sensitive", false),
            settings.flag("ephemeral", false),
            settings.flag("const", false),
            settings.text("deprecated"),
            ConditionBlocks.read(settings, "validation"),
            declaration.range());
    if (variable.constant() && variable.marks() != Marks.NONE) {
      diagnostics.error(
          "Secret const variable",
          "A const variable's value may be stored and shown, so it cannot be sensitive or"
              + " ephemeral.",
          variable.range());
    }
    for (Condition validation : variable.validations()) {
      if (Expressions.references(validation.test()).stream()
          .noneMatch(reference -> isVariable(reference, name))) {
        diagnostics.error(
            "Validation ignores its variable",
            "The condition must refer to var." + name + ".",
            validation.test().range());
      }
    }
    return variable;
  }

  private static boolean isVariable(Traversal reference, String name) {
    return reference.root().equals("var")
        && (name.equals(reference.attributeAt(0)) || Value.of(name).equals(reference.keyAt(0)));
  }

  /** A bare {@code list} or {@code map} is an old way to write a collection of any type. */
  static TypeConstraint type(Expression expression, Diagnostics diagnostics) {
    return switch (Expressions.asKeyword(expression)) {
      case "list" -> TypeConstraint.of(Type.list(Type.ANY));
      case "map" -> TypeConstraint.of(Type.map(Type.ANY));
      case null, default -> TypeExpressions.parse(expression, diagnostics);
    };
  }

  private static @Nullable Value defaultValue(
      BlockSettings settings, TypeConstraint type, boolean nullable) {
    Expression expression = settings.content().expression("default");
    if (expression == null) {
      return null;
    }
    Diagnostics diagnostics = settings.diagnostics();
    try {
      Value value = type.apply(Evaluator.evaluate(expression, Scope.CONSTANT, diagnostics));
      if (value.isNull() && !nullable) {
        diagnostics.error(
            "Invalid default",
            "A variable with nullable = false cannot have null as its default.",
            expression.range());
      }
      return value;
    } catch (ValueException e) {
      diagnostics.error(
          "Invalid default",
          "The default does not fit the variable's type: " + e.describe() + ".",
          expression.range());
      return Value.DYNAMIC;
    }
  }
}
