package dev.loam.engine.order;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Digraph;
import dev.loam.config.graph.Edge;
import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Configuration;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.plan.Invocation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The place of actions in an apply, under any schedule. Those of one resource instance run in the
 * order written, before or after the changes of all the resource's instances.
 */
final class ActionOrder {
  /** The steps of one schedule. One that tells module instances apart gives each its own. */
  interface Points {
    /** Works out the node. */
    Step evaluation(Node node, ModuleInstance module);

    /** Comes after what an edge leads to. */
    Step target(Edge edge, ModuleInstance module);

    /** Comes after all of the resource's changes. */
    Step changed(ConfigResource resource, ModuleInstance module);

    /** Comes before each create and update of the resource. */
    Step prepared(ConfigResource resource, ModuleInstance module);
  }

  private ActionOrder() {}

  /** What has to be worked out for an action. */
  static Node root(Invocation invocation) {
    return invocation.trigger() instanceof Invocation.Trigger trigger
        ? new Node.Triggering(trigger.resource().resource().config())
        : new Node.Block(invocation.action().resource().config());
  }

  static void add(
      Configuration configuration,
      ReferenceGraph references,
      List<Step.Invoke> sorted,
      Digraph<Step> graph,
      Points points) {
    Map<InstanceAddress, Step> latest = new HashMap<>();
    for (Step.Invoke step : sorted) {
      InstanceAddress action = step.invocation().action();
      ModuleInstance module = action.module();
      graph.require(step, points.evaluation(new Node.Block(action.resource().config()), module));
      if (step.invocation().trigger() instanceof Invocation.Trigger trigger) {
        ConfigResource resource = trigger.resource().resource().config();
        if (requireNonNull(configuration.resource(resource))
                .lifecycle()
                .actionTriggers()
                .get(trigger.block())
                .condition()
            instanceof Expression condition) {
          List<Traversal> read = Expressions.references(condition);
          references.edges(root(step.invocation())).stream()
              .filter(edge -> edge.reference() != null && read.contains(edge.reference()))
              .forEach(edge -> graph.require(step, points.target(edge, module)));
        }
        if (latest.put(trigger.resource(), step) instanceof Step previous) {
          graph.require(step, previous);
        }
        if (trigger.moment().isBefore()) {
          graph.require(points.prepared(resource, module), step);
        } else {
          graph.require(step, points.changed(resource, module));
        }
        graph.require(points.evaluation(root(step.invocation()), module), step);
      }
    }
  }
}
