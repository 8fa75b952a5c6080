package dev.loam.engine.explain;

import static java.util.Objects.requireNonNullElse;

import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What was read from expressions and values, since thousands of instances may lead to one large
 * map.
 */
final class Readings {
  private final IdentityHashMap<Expression, List<Traversal>> references = new IdentityHashMap<>();
  private final IdentityHashMap<Expression, Optional<Value>> constants = new IdentityHashMap<>();
  private final IdentityHashMap<Expression, Map<String, Expression>> items =
      new IdentityHashMap<>();
  private final IdentityHashMap<Value, Set<String>> words = new IdentityHashMap<>();
  private final Map<Range, Map<String, Optional<String>>> matches = new HashMap<>();

  List<Traversal> references(Expression expression) {
    return references.computeIfAbsent(expression, Expressions::references);
  }

  @Nullable Value constant(Expression expression) {
    return constants
        .computeIfAbsent(
            expression, _ -> Optional.ofNullable(Evaluator.attempt(expression, Scope.CONSTANT)))
        .orElse(null);
  }

  /** The part of an object that is written out. */
  @Nullable Expression item(Expression expression, ValuePath.Step step) {
    Map<String, Expression> byKey = items.computeIfAbsent(expression, Readings::itemsOf);
    return switch (step) {
      case ValuePath.Attribute(String name) -> byKey.get(name);
      case ValuePath.Index(StringValue key) -> byKey.get(key.text());
      case ValuePath.Index _ -> null;
    };
  }

  private static Map<String, Expression> itemsOf(Expression expression) {
    Map<String, Expression> byKey = new HashMap<>();
    for (Expression.Item item :
        requireNonNullElse(Expressions.asMap(expression), List.<Expression.Item>of())) {
      if (Expressions.asKey(item.key()) instanceof String key) {
        byKey.put(key, item.value());
      }
    }
    return byKey;
  }

  Set<String> words(@Nullable Value value) {
    return value == null
        ? Set.of()
        : words.computeIfAbsent(
            value,
            _ ->
                Arrays.stream(value.unmarkedDeep().toString().split("[^\\p{L}\\p{N}]+"))
                    .filter(word -> !word.isEmpty())
                    .collect(Collectors.toSet()));
  }

  /** The first text in the range that matches a regular expression. */
  Optional<String> find(String pattern, Range range) {
    return matches
        .computeIfAbsent(range, _ -> new HashMap<>())
        .computeIfAbsent(
            pattern,
            _ ->
                Pattern.compile(pattern)
                    .matcher(range.text())
                    .results()
                    .map(MatchResult::group)
                    .findFirst());
  }
}
