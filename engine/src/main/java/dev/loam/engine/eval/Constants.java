package dev.loam.engine.eval;

import dev.loam.config.graph.Edge;
import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.values.Value;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The locals and outputs that depend on no input or object. Validation works each out once, for the
 * plan and for every module instance. An apply evaluates afresh, since more is known by then.
 */
public final class Constants {
  private record Constant(Value value, CallLedger calls) {}

  private final Map<Node, Constant> known = new ConcurrentHashMap<>();

  public NamedValues.Formulas learning(StrictEvaluator evaluation, ReferenceGraph graph) {
    return (node, expression, scope) -> {
      CallLedger calls = CallLedger.recording();
      Value value = evaluation.evaluate(expression, scope.calling(calls));
      if (value.isWhollyKnown() && graph.edges(node).stream().allMatch(this::isConstant)) {
        known.put(node, new Constant(value, calls));
      }
      return value;
    };
  }

  private boolean isConstant(Edge edge) {
    return edge.kind() == Edge.Kind.STRUCTURE
        || (edge.target() instanceof Node.LocalValue && known.containsKey(edge.target()));
  }

  NamedValues.Formulas reusing(StrictEvaluator evaluation) {
    return (node, expression, scope) -> {
      if (known.get(node) instanceof Constant(Value value, CallLedger calls)) {
        scope.calls().include(calls);
        return value;
      }
      return evaluation.evaluate(expression, scope);
    };
  }
}
