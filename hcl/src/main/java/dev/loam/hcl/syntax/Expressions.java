package dev.loam.hcl.syntax;

import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Expression.*;
import dev.loam.hcl.syntax.Expression.Access;
import dev.loam.values.BoolValue;
import dev.loam.values.Internal;
import dev.loam.values.NullValue;
import dev.loam.values.StringValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads expressions without evaluating them. Each {@code as} method gives null for another shape.
 */
public final class Expressions {
  private Expressions() {}

  /** The references to names that the expression does not bind itself, in source order. */
  public static List<Traversal> references(Expression expression) {
    return new Uses().expression(expression).references();
  }

  @Internal
  public static List<Indexing> indexings(Expression expression) {
    return new Uses().expression(expression).indexings();
  }

  @Internal
  public static List<FunctionCall> calls(Expression expression) {
    return new Uses().expression(expression).calls();
  }

  /**
   * The native expression that a JSON string spells; any other expression is given back as it is.
   */
  @Internal
  public static Expression asNative(Expression expression) {
    if (!(expression instanceof JsonString string)) {
      return expression;
    }
    Diagnostics errors = new Diagnostics();
    Expression parsed = string.reader().expression(errors);
    return errors.hasErrors() ? new Invalid(string.range()) : parsed;
  }

  /** The traversal that is the whole expression. Here true, false and null count as names. */
  public static @Nullable Traversal asTraversal(Expression expression) {
    Expression written = asNative(expression);
    if (written instanceof Reference(Traversal traversal)) {
      return traversal;
    }
    // The null provider's aliases are written so: null.west
    Expression start = written instanceof Access access ? access.source() : written;
    List<Accessor> accessors = written instanceof Access access ? access.accessors() : List.of();
    String root = bareKey(start);
    if (root == null || !accessors.stream().allMatch(Traversal.Step.class::isInstance)) {
      return null;
    }
    List<Traversal.Step> steps = accessors.stream().map(Traversal.Step.class::cast).toList();
    return new Traversal(root, start.range(), steps, written.range());
  }

  /** The single name that is the whole expression. */
  public static @Nullable String asKeyword(Expression expression) {
    return bareKey(asNative(expression));
  }

  /** The name that a native object key stands for, if it is written as a bare word. */
  @Internal
  public static @Nullable String bareKey(Expression key) {
    return switch (key) {
      case Reference(Traversal traversal) when traversal.steps().isEmpty() -> traversal.root();
      case Literal(BoolValue bool, _) -> String.valueOf(bool.value());
      case Literal(NullValue _, _) -> "null";
      default -> null;
    };
  }

  public static @Nullable List<Expression> asList(Expression expression) {
    return expression instanceof TupleConstructor tuple ? tuple.elements() : null;
  }

  /** The items of an object. {@link #asKey} reads their keys. */
  @Internal
  public static @Nullable List<Item> asMap(Expression expression) {
    return switch (expression) {
      case ObjectConstructor object -> object.items();
      case JsonObject object ->
          object.properties().stream()
              .map(property -> new Item(property.name(), property.value()))
              .toList();
      default -> null;
    };
  }

  /** The text of an object key that is a bare word or a plain string. */
  @Internal
  public static @Nullable String asKey(Expression key) {
    return switch (key) {
      case JsonString string -> string.text();
      case Literal(StringValue string, _) -> string.text();
      default -> bareKey(key);
    };
  }
}
