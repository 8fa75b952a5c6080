package dev.loam.engine.order;

import static java.util.Objects.requireNonNullElse;

import dev.loam.config.graph.Digraph;
import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.Targeting;
import dev.loam.model.state.State;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The part of the configuration and the state that {@code -target} or {@code -exclude} leaves in a
 * run.
 */
public final class Selection {
  private final ReferenceGraph graph;
  private final Targeting targets;
  private final boolean destroying;

  /**
   * Each block of the configuration or the state, with the dependencies that a destroy must heed.
   */
  private final Map<ConfigResource, Set<ConfigResource>> blocks = new LinkedHashMap<>();

  private final Set<ConfigResource> named = new HashSet<>();
  private final Set<ConfigResource> affected = new LinkedHashSet<>();
  private final Set<ResourceAddress> kept = new HashSet<>();
  private final Set<Node> nodes;

  public Selection(ReferenceGraph graph, State state, PlanMode mode, Targeting targets) {
    this.graph = graph;
    this.targets = targets;
    this.destroying = mode == PlanMode.DESTROY;
    for (Node node : graph.nodes()) {
      if (node instanceof Node.Block(ConfigResource address)) {
        blocks.put(address, new HashSet<>());
      }
    }
    state
        .objects()
        .forEach((address, object) ->
            blocks
                .computeIfAbsent(address.resource().config(), _ -> new HashSet<>())
                .addAll(destroying && !targets.isEmpty() ? object.dependencies() : List.of()));
    blocks.keySet().stream()
        .filter(block -> targets.addresses().stream().anyMatch(target -> target.touches(block)))
        .forEach(named::add);
    if (targets.isEmpty()) {
      affected.addAll(blocks.keySet());
    } else if (targets.excluding() && destroying) {
      affected.addAll(blocks.keySet());
      keep(state);
    } else if (targets.excluding()) {
      exclude();
    } else {
      affected.addAll(
          dependencies(destroying)
              .closure(blocks.keySet().stream().filter(named::contains).toList()));
    }
    // A destroy has no use for an ephemeral resource that nothing else needs.
    nodes =
        graph.closure(
            Stream.concat(
                    affected.stream()
                        .filter(
                            block -> !destroying || block.name().mode() != ResourceMode.EPHEMERAL)
                        .map(Node.Block::new),
                    graph.nodes().stream().filter(this::isWantedForItself))
                .toList());
  }

  /**
   * A destroy keeps what an excluded object needs: in its own module, only from its own instance.
   */
  private void keep(State state) {
    Map<ConfigResource, Set<ResourceAddress>> stored = new HashMap<>();
    Set<ResourceAddress> excluded = new HashSet<>();
    for (ObjectAddress address : state.objects().keySet()) {
      stored
          .computeIfAbsent(address.resource().config(), _ -> new HashSet<>())
          .add(address.resource());
      if (targets.names(address.instance())) {
        excluded.add(address.resource());
      }
    }
    Digraph<ConfigResource> dependencies = dependencies(false);
    Deque<ResourceAddress> open = new ArrayDeque<>(excluded);
    while (open.poll() instanceof ResourceAddress user) {
      for (ConfigResource block : dependencies.prerequisites(user.config())) {
        Collection<ResourceAddress> needed =
            block.module().equals(user.module().path())
                ? List.of(new ResourceAddress(user.module(), block.name()))
                : requireNonNullElse(stored.remove(block), Set.of());
        needed.stream().filter(kept::add).forEach(open::add);
      }
    }
  }

  /** What needs an excluded block is left out with it. */
  private void exclude() {
    Digraph<ConfigResource> spread = dependencies(true);
    affected.addAll(blocks.keySet());
    affected.removeAll(
        spread.closure(
            named.stream().flatMap(block -> spread.prerequisites(block).stream()).toList()));
    affected.removeIf(block ->
        targets.addresses().stream()
            .anyMatch(target -> target.touches(block) && !target.hasKeys()));
  }

  /** Edges from each block to those it depends on, or the other way round. */
  private Digraph<ConfigResource> dependencies(boolean reversed) {
    Digraph<ConfigResource> order = new Digraph<>();
    blocks.forEach((block, stored) -> {
      order.add(block);
      Stream.concat(stored.stream(), graph.upstream(new Node.Block(block)).stream())
          .forEach(dependency ->
              order.require(reversed ? dependency : block, reversed ? block : dependency));
    });
    return order;
  }

  private boolean isWantedForItself(Node node) {
    return switch (node) {
      case Node.Block _, Node.ProviderSetup _ -> false;
      case Node.Input _ when node.module().isRoot() -> true;
      case Node.Result _ when !destroying && !targets.isEmpty() ->
          !graph.upstream(node).isEmpty() && affected.containsAll(graph.upstream(node));
      default -> !destroying && targets.isEmpty();
    };
  }

  /**
   * What has to be worked out. A resource that only the state knows has a node here, without edges.
   */
  public Set<Node> nodes() {
    return nodes;
  }

  /** Whether the instance may be changed. Within a block that an address names, the keys decide. */
  public boolean includes(InstanceAddress address) {
    if (targets.isEmpty()) {
      return true;
    }
    ConfigResource block = address.resource().config();
    return affected.contains(block)
        && !kept.contains(address.resource())
        && (!named.contains(block) || targets.admits(address));
  }

  /**
   * Whether a node reads both from blocks that the run takes in and from blocks that it leaves out.
   */
  public boolean straddles(Node node) {
    List<ConfigResource> upstream = graph.upstream(node);
    return upstream.stream().anyMatch(affected::contains) && !affected.containsAll(upstream);
  }
}
