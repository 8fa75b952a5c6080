package dev.loam.engine.order;

import dev.loam.config.graph.Digraph;
import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.address.Target;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.state.State;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The part of the configuration and the state that {@code -target} leaves in a run. */
public final class Selection {
  private final List<Target> targets;
  private final Set<ConfigResource> named = new HashSet<>();
  private final Set<ConfigResource> affected = new LinkedHashSet<>();
  private final Set<Node> nodes;

  public Selection(ReferenceGraph graph, State state, PlanMode mode, List<Target> targets) {
    this.targets = targets;
    Map<ConfigResource, Set<ConfigResource>> blocks = new LinkedHashMap<>();
    for (Node node : graph.nodes()) {
      if (node instanceof Node.Block(ConfigResource address)) {
        blocks.put(address, new HashSet<>());
      }
    }
    boolean spreadsDownstream = mode == PlanMode.DESTROY && !targets.isEmpty();
    state
        .objects()
        .forEach((address, object) ->
            blocks
                .computeIfAbsent(address.resource().config(), _ -> new HashSet<>())
                .addAll(spreadsDownstream ? object.dependencies() : List.of()));
    for (ConfigResource block : blocks.keySet()) {
      if (targets.stream().anyMatch(target -> target.touches(block))) {
        named.add(block);
      }
      if (targets.isEmpty() || named.contains(block)) {
        affected.add(block);
      }
    }
    if (spreadsDownstream) {
      addDependents(graph, blocks);
    }

    // A destroy has no use for an ephemeral resource that nothing else needs.
    List<Node> roots =
        new ArrayList<>(
            affected.stream()
                .filter(block ->
                    mode != PlanMode.DESTROY || block.name().mode() != ResourceMode.EPHEMERAL)
                .map(Node.Block::new)
                .toList());
    if (mode != PlanMode.DESTROY && !targets.isEmpty()) {
      roots.forEach(root -> affected.addAll(graph.upstream(root)));
    }
    for (Node node : graph.nodes()) {
      boolean wanted =
          switch (node) {
            case Node.Block _, Node.ProviderSetup _ -> false;
            case Node.Input _ when node.module().isRoot() -> true;
            case Node.Result _ when mode != PlanMode.DESTROY && !targets.isEmpty() ->
                !graph.upstream(node).isEmpty() && affected.containsAll(graph.upstream(node));
            default -> mode != PlanMode.DESTROY && targets.isEmpty();
          };
      if (wanted) {
        roots.add(node);
      }
    }
    nodes = graph.closure(roots);
  }

  private void addDependents(
      ReferenceGraph graph, Map<ConfigResource, Set<ConfigResource>> stored) {
    Digraph<ConfigResource> dependents = new Digraph<>();
    stored.forEach((block, dependencies) ->
        Stream.concat(dependencies.stream(), graph.upstream(new Node.Block(block)).stream())
            .forEach(dependency -> dependents.require(dependency, block)));
    affected.addAll(dependents.closure(named));
  }

  /**
   * What has to be worked out. A resource that only the state knows has a node here, without edges.
   */
  public Set<Node> nodes() {
    return nodes;
  }

  /**
   * Whether the instance may be changed. A block that a target names is narrowed to what the
   * targets name.
   */
  public boolean includes(InstanceAddress address) {
    if (targets.isEmpty()) {
      return true;
    }
    ConfigResource block = address.resource().config();
    return named.contains(block)
        ? targets.stream().anyMatch(target -> target.contains(address))
        : affected.contains(block);
  }
}
