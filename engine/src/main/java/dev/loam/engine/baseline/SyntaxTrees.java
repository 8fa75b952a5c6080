package dev.loam.engine.baseline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Accessor;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.FunctionCall;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.values.NameMap;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sees every expression as a label with children, whichever syntax and layout it was written in.
 * For one thread.
 */
public final class SyntaxTrees {
  private final IdentityHashMap<Expression, Expression> parsed = new IdentityHashMap<>();
  private final IdentityHashMap<Expression, Optional<NameMap<Expression>>> items =
      new IdentityHashMap<>();

  /** Without the wrappings that change nothing. */
  public Expression bare(Expression expression) {
    return switch (expression) {
      case Expression.Parenthesized wrapped -> bare(wrapped.inner());
      case Expression.Interpolation wrapped -> bare(wrapped.inner());
      case Expression.JsonString string ->
          bare(parsed.computeIfAbsent(string, _ -> string.reader().template(new Diagnostics())));
      default -> expression;
    };
  }

  /** The items of an object whose keys are all written out; null for anything else. */
  public @Nullable NameMap<Expression> items(Expression expression) {
    return expression instanceof Expression.ObjectConstructor
            || expression instanceof Expression.JsonObject
        ? items.computeIfAbsent(expression, this::written).orElse(null)
        : null;
  }

  private Optional<NameMap<Expression>> written(Expression object) {
    Map<String, Expression> found = new HashMap<>();
    for (Expression.Item item : requireNonNull(Expressions.asMap(object))) {
      if (Expressions.bareKey(item.key()) instanceof String key) {
        found.put(StringValue.normalize(key), item.value());
      } else if (bare(item.key()) instanceof Expression.Literal(StringValue key, _)) {
        found.put(key.text(), item.value());
      } else {
        return Optional.empty();
      }
    }
    return Optional.of(NameMap.copyOf(found));
  }

  /** Of a bare expression. */
  public List<Expression> children(Expression expression) {
    if (items(expression) instanceof NameMap<Expression> written) {
      return written.values();
    }
    List<Expression> all = new ArrayList<>();
    switch (expression) {
      case Expression.Literal _, Expression.Reference _, Expression.Invalid _ -> {}
      case Expression.Parenthesized _, Expression.Interpolation _, Expression.JsonString _ ->
          all.add(bare(expression));
      case FunctionCall call -> all.addAll(call.arguments());
      case Expression.Access access -> {
        all.add(access.source());
        keys(access.accessors(), all);
      }
      case Expression.Unary unary -> all.add(unary.operand());
      case Expression.Operation operation -> {
        all.add(operation.first());
        operation.rest().forEach(operand -> all.add(operand.expression()));
      }
      case Expression.Conditional choice ->
          Collections.addAll(all, choice.condition(), choice.whenTrue(), choice.whenFalse());
      case Expression.TupleConstructor tuple -> all.addAll(tuple.elements());
      case Expression.ObjectConstructor _, Expression.JsonObject _ -> {
        for (Expression.Item item : requireNonNull(Expressions.asMap(expression))) {
          all.add(
              Expressions.bareKey(item.key()) instanceof String key
                  ? new Expression.Literal(Value.of(key), item.key().range())
                  : item.key());
          all.add(item.value());
        }
      }
      case Expression.For loop ->
          Stream.of(loop.collection(), loop.key(), loop.value(), loop.condition())
              .filter(Objects::nonNull)
              .forEach(all::add);
      case Expression.Template template -> all.addAll(template.parts());
      case Expression.TemplateFor directive -> all.add(directive.loop());
    }
    return all;
  }

  private static void keys(List<Accessor> accessors, List<Expression> all) {
    for (Accessor accessor : accessors) {
      switch (accessor) {
        case Traversal.Step _ -> {}
        case Accessor.ComputedIndex index -> all.add(index.key());
        case Accessor.Splat splat -> keys(splat.each(), all);
      }
    }
  }

  /** All that there is to a bare expression besides its children. */
  String label(Expression expression) {
    if (items(expression) instanceof NameMap<Expression> written) {
      return "{" + String.join("\0", written.keySet());
    }
    return switch (expression) {
      case Expression.Literal(Value value, _) -> ValuePrints.label(value);
      case Expression.Reference(Traversal traversal) -> "$" + traversal;
      case FunctionCall call ->
          name(call) + "(" + call.arguments().size() + (call.expandsLast() ? "..." : "");
      case Expression.Access access -> "." + spell(access.accessors());
      case Expression.Unary unary -> "!" + unary.operator().name();
      case Expression.Operation operation ->
          operation.rest().stream()
              .map(operand -> operand.operator().name())
              .collect(Collectors.joining(" ", "+", ""));
      case Expression.Conditional _ -> "?";
      case Expression.TupleConstructor tuple -> "[" + tuple.elements().size();
      case Expression.ObjectConstructor _, Expression.JsonObject _ -> "object";
      case Expression.For loop ->
          "for "
              + loop.keyName()
              + " "
              + loop.valueName()
              + " "
              + (loop.key() != null)
              + loop.grouped();
      case Expression.Template _ -> "template";
      case Expression.TemplateFor _ -> "repeat";
      case Expression.Invalid _,
          Expression.Parenthesized _,
          Expression.Interpolation _,
          Expression.JsonString _ ->
          "";
    };
  }

  private static String spell(List<Accessor> accessors) {
    StringBuilder text = new StringBuilder();
    for (Accessor accessor : accessors) {
      text.append(
          switch (accessor) {
            case Traversal.Step step -> "." + key(step);
            case Accessor.ComputedIndex _ -> "[]";
            case Accessor.Splat splat -> "[*" + spell(splat.each()) + "]";
          });
    }
    return text.toString();
  }

  public static String key(Traversal.Step step) {
    return switch (step) {
      case Traversal.AttributeStep attribute -> attribute.name();
      case Traversal.IndexStep index -> requireNonNullElse(KeyPaths.key(index.key()), "");
    };
  }

  public static String name(FunctionCall call) {
    return call.name().startsWith("core::")
        ? call.name().substring("core::".length())
        : call.name();
  }

  /** Whether the text itself says that this is a secret. */
  static boolean conceals(Expression expression) {
    return expression instanceof FunctionCall call && name(call).equals("sensitive");
  }
}
