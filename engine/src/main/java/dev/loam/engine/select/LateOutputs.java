package dev.loam.engine.select;

import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Configuration;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.ResourceChange;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The root outputs that OpenTofu works out in an apply that is limited by {@code -target} or {@code
 * -exclude}, whether or not the plan shows them. Such an apply knows of the blocks that it works
 * on, and of those that a check needs, or a value which some root output reads. An output must read
 * one of those, and none that is left out.
 */
public final class LateOutputs {
  private LateOutputs() {}

  /** The selection is that of the configuration alone, without the blocks that are gone. */
  public static Stream<Node.Result> of(
      Configuration configuration, Selection selection, Plan plan) {
    ReferenceGraph graph = selection.graph();
    ReferenceGraph within =
        graph.without(
            (node, _) -> node instanceof Node.Block(ConfigResource block) && !selection.has(block));
    Stream<Node> checks = graph.nodes().stream().filter(Node.Check.class::isInstance);
    Set<ConfigResource> known = new HashSet<>();
    within.closure(Stream.concat(selection.rootOutputs(), checks).toList()).stream()
        .filter(node -> node instanceof Node.Named && !Selection.isRootOutput(node))
        .forEach(node -> known.addAll(graph.upstream(node)));
    plan.changes().stream()
        .filter(change -> isWorkedOn(configuration, change))
        .map(change -> change.address().resource().config())
        .distinct()
        .forEach(block -> {
          known.add(block);
          known.addAll(graph.upstream(new Node.Block(block)));
        });
    return selection
        .rootOutputs()
        .filter(output -> {
          List<ConfigResource> read =
              within.upstream(output).stream().filter(known::contains).toList();
          return !read.isEmpty() && read.stream().allMatch(selection::has);
        });
  }

  private static boolean isWorkedOn(Configuration configuration, ResourceChange change) {
    return !change.after().isNull()
        && (change.action() != Action.NO_OP
            || configuration.hasConditions(change.address().resource().config()));
  }
}
