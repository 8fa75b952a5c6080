package dev.loam.engine.eval;

import dev.loam.config.graph.Edge;
import dev.loam.config.graph.Node;
import dev.loam.hcl.syntax.Expression;
import dev.loam.values.Value;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The locals and outputs that depend on no input or object. Validation works each out once, for the
 * plan and for every module instance.
 */
public final class Constants {
  private final Map<Node, Value> values = new ConcurrentHashMap<>();

  /** An apply evaluates afresh, since files may have changed and more is known. */
  Value evaluate(Node node, Expression expression, ModuleScope scope) {
    Phase phase = scope.phase();
    if (!phase.applying() && values.get(node) instanceof Value known) {
      return known;
    }
    Value value = phase.evaluate(expression, scope);
    if (phase.stage() == Stage.VALIDATE
        && value.isWhollyKnown()
        && phase.graph().edges(node).stream()
            .allMatch(edge ->
                edge.kind() == Edge.Kind.STRUCTURE
                    || (edge.target() instanceof Node.LocalValue
                        && values.containsKey(edge.target())))) {
      values.put(node, value);
    }
    return value;
  }
}
