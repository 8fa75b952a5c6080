package dev.loam.engine.select;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Configuration;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ModulePath;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.ResourceChange;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The root outputs that OpenTofu works out in an apply that is limited by {@code -target} or {@code
 * -exclude}, whether or not the plan shows them. Such an apply knows of the blocks that it works
 * on, and of those that a check or a validation needs, or a value which some root output reads. An
 * output must read one of those, and none that is left out.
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
    Set<ConfigResource> known = neededByValues(configuration, selection, within);
    known.addAll(
        withUpstream(
            graph,
            plan.changes().stream()
                .filter(change -> isWorkedOn(configuration, change))
                .map(change -> change.address().resource().config())));
    // A target that the apply does not know of brings in nothing that it needs.
    Set<ConfigResource> targeted =
        withUpstream(graph, known.stream().filter(selection::isTargeted));
    Predicate<ConfigResource> kept =
        plan.targets().excluding() ? selection::has : targeted::contains;
    return selection
        .rootOutputs()
        .filter(output -> {
          List<ConfigResource> read =
              within.upstream(output).stream().filter(known::contains).toList();
          return !read.isEmpty() && read.stream().allMatch(kept);
        });
  }

  private static Set<ConfigResource> neededByValues(
      Configuration configuration, Selection selection, ReferenceGraph within) {
    ReferenceGraph graph = selection.graph();
    Stream<Node> checks = graph.nodes().stream().filter(node -> isChecked(configuration, node));
    // Reading a whole module takes its outputs, and not the other values in it or below it.
    return within
        .without((node, edge) ->
            node instanceof Node.Completion && !(edge.target() instanceof Node.Result))
        .closure(Stream.concat(selection.rootOutputs(), checks).toList())
        .stream()
        .filter(node -> node instanceof Node.Named && !Selection.isRootOutput(node))
        .flatMap(node -> graph.upstream(node).stream())
        .collect(Collectors.toCollection(HashSet::new));
  }

  private static Set<ConfigResource> withUpstream(
      ReferenceGraph graph, Stream<ConfigResource> blocks) {
    return blocks
        .distinct()
        .flatMap(block ->
            Stream.concat(Stream.of(block), graph.upstream(new Node.Block(block)).stream()))
        .collect(Collectors.toSet());
  }

  private static boolean isChecked(Configuration configuration, Node node) {
    return node instanceof Node.Check
        || (node instanceof Node.Input(ModulePath module, String name)
            && !requireNonNull(configuration.module(module).variables().get(name))
                .validations()
                .isEmpty());
  }

  private static boolean isWorkedOn(Configuration configuration, ResourceChange change) {
    return !change.after().isNull()
        && (change.action() != Action.NO_OP
            || configuration.hasConditions(change.address().resource().config()));
  }
}
