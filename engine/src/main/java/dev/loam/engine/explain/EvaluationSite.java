package dev.loam.engine.explain;

import static java.util.Objects.requireNonNull;

import dev.loam.engine.baseline.KeyPaths;
import dev.loam.engine.baseline.Past.Was;
import dev.loam.engine.sketch.Sketch;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.explain.Explanation.Root;
import dev.loam.values.Value;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A place where expressions are evaluated: one instance of a block, or one turn of a loop in it.
 */
final class EvaluationSite {
  /**
   * A name that stands for an element of a collection, or for its key. Without a key, it is any of
   * them.
   */
  record Element(
      EvaluationSite site, Expression collection, Was was, @Nullable String key, boolean onlyKey) {}

  final Sketch module;
  final Scope scope;

  /** The cause to name if the text here has changed, without its place. */
  final Root edit;

  /** By the names of loops, and by "each". */
  private final Map<String, Element> elements;

  private final IdentityHashMap<Expression, Value> values = new IdentityHashMap<>(2);
  private final IdentityHashMap<Expression, Turns> turns = new IdentityHashMap<>(2);
  private final IdentityHashMap<Expression, Leads> wholes = new IdentityHashMap<>(2);

  EvaluationSite(Sketch module, Scope scope, Root edit, Map<String, Element> elements) {
    this.module = module;
    this.scope = scope;
    this.edit = edit;
    this.elements = elements;
  }

  EvaluationSite with(Map<String, Value> names, Map<String, Element> more) {
    Map<String, Element> all = new HashMap<>(elements);
    all.putAll(more);
    return new EvaluationSite(module, scope.with(names), edit, all);
  }

  @Nullable Element element(String name) {
    return elements.get(name);
  }

  /** Unknown if it fails. */
  Value value(Expression expression) {
    return values.computeIfAbsent(expression, _ -> Sketch.evaluate(expression, scope));
  }

  /** Null unless it is a key that may be shown. */
  @Nullable String key(Expression expression) {
    return value(expression).containsMarks() ? null : KeyPaths.key(value(expression));
  }

  Turns turns(Expression.For loop, Was collection) {
    return turns.computeIfAbsent(loop, _ -> Turns.of(this, loop, collection));
  }

  /**
   * Every element of a function's result leads to all of its arguments, which are then traced only
   * once.
   */
  Leads whole(Expression call, Supplier<Leads> work) {
    if (!wholes.containsKey(call)) {
      wholes.put(call, work.get());
    }
    return requireNonNull(wholes.get(call));
  }
}
