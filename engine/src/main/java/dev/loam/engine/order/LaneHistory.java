package dev.loam.engine.order;

import dev.loam.config.graph.Digraph;
import dev.loam.config.graph.Node;
import dev.loam.engine.eval.Lane;
import dev.loam.model.address.ModulePath;

/** Gives a pipeline the order that comes from history, within module instances where it can. */
final class LaneHistory {
  private LaneHistory() {}

  static void add(OperationGraph coarse, Lane root, boolean throughCalls, Digraph<Step> graph) {
    InstanceJoins joins = new InstanceJoins(graph, coarse.history()::operations);
    coarse
        .keptEdges()
        .forEach(edge -> {
          if (edge.step() instanceof Step.Evaluate(Node node)) {
            Step end = joins.whole(edge.prerequisite());
            root.within(node.module())
                .forEach(lane -> graph.require(new Step.Part(node, lane), end));
          } else if (edge.step() instanceof Step.Join) {
            InstanceBounds bounds = coarse.history().bounds();
            ModulePath later = edge.later().module();
            ModulePath earlier = edge.earlier().module();
            int depth =
                throughCalls
                    ? bounds.sharedDepth(later, earlier)
                    : bounds.peersDepth(later, earlier);
            joins.pair(edge.step(), edge.prerequisite(), depth, graph::require);
          }
        });
  }
}
