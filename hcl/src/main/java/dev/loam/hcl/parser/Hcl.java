package dev.loam.hcl.parser;

import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Names;
import dev.loam.hcl.syntax.NativeBody;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.values.Internal;
import org.jspecify.annotations.Nullable;

/** Parses source text. After an error, the result is whatever could still be read. */
public final class Hcl {
  private Hcl() {}

  /** Parses a file: as JSON if its name ends in ".json", and otherwise as native syntax. */
  public static Body parseFile(SourceFile file, Diagnostics diagnostics) {
    return file.name().endsWith(".json")
        ? new JsonParser(file).file(diagnostics)
        : parseNativeFile(file, diagnostics);
  }

  /** Parses a file as native syntax, whatever its name. */
  @Internal
  public static NativeBody parseNativeFile(SourceFile file, Diagnostics diagnostics) {
    return new NativeText(file).body(diagnostics);
  }

  public static Expression parseExpression(SourceFile file, Diagnostics diagnostics) {
    return new NativeText(file).expression(diagnostics);
  }

  /** Parses a template with no quotes around it, as a template file is. */
  public static Expression parseTemplate(SourceFile file, Diagnostics diagnostics) {
    return new NativeText(file).template(diagnostics);
  }

  /** Parses an address such as {@code a.b["c"]}. */
  public static @Nullable Traversal parseTraversal(SourceFile file, Diagnostics diagnostics) {
    Expression expression = parseExpression(file, diagnostics);
    Traversal traversal = Expressions.asTraversal(expression);
    if (traversal == null && !(expression instanceof Expression.Invalid)) {
      diagnostics.error(
          "Invalid address",
          "An address is names joined by dots, with a number or a string in double quotes inside"
              + " any brackets, as in a.b[\"key\"]. A shell may have removed the quotes.",
          expression.range());
    }
    return traversal;
  }

  public static boolean isIdentifier(String text) {
    return Names.isIdentifier(text);
  }
}
