package dev.loam.engine.order;

import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.address.Target;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.Targeting;
import dev.loam.model.state.State;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The part of the configuration and the state that {@code -target} or {@code -exclude} leaves in a
 * run.
 */
public final class Selection {
  private final ReferenceGraph graph;
  private final Targeting targets;
  private final boolean destroying;

  private final Set<ConfigResource> named = new LinkedHashSet<>();
  private final Set<ConfigResource> affected = new LinkedHashSet<>();
  private final Set<ResourceAddress> kept = new HashSet<>();
  private final Set<Node> nodes;

  public Selection(ReferenceGraph graph, State state, PlanMode mode, Targeting targets) {
    this.graph = graph;
    this.targets = targets;
    this.destroying = mode == PlanMode.DESTROY;
    BlockRelations blocks = new BlockRelations(graph, state, destroying && !targets.isEmpty());
    Set<Target> touched =
        targets.addresses().stream()
            .map(target -> target.blockFrom(ModulePath.ROOT))
            .collect(Collectors.toSet());
    blocks.all().stream()
        .filter(block -> !touched.isEmpty() && isWithin(touched, block))
        .forEach(named::add);
    if (targets.isEmpty()) {
      affected.addAll(blocks.all());
    } else if (targets.excluding()) {
      exclude(blocks);
    } else {
      target(blocks);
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

  /** A target brings along what it needs or, in a destroy, what needs it. */
  private void target(BlockRelations blocks) {
    affected.addAll(named);
    affected.addAll(
        destroying ? blocks.downstream(named) : named.stream().flatMap(blocks::upstream).toList());
  }

  /** What needs an excluded block is left out with it. A destroy keeps what that block needs. */
  private void exclude(BlockRelations blocks) {
    affected.addAll(blocks.all());
    if (destroying) {
      kept.addAll(blocks.neededBy(targets::names));
      return;
    }
    affected.removeAll(blocks.downstream(named));
    affected.removeIf(block -> isWithin(targets.addresses(), block));
  }

  private static boolean isWithin(Set<Target> targets, ConfigResource block) {
    return Target.enclosing(block).stream().anyMatch(targets::contains);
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
   * The root outputs that read both from blocks that the run takes in and from blocks that it
   * leaves out.
   */
  public List<String> straddlingOutputs() {
    List<String> names = new ArrayList<>();
    for (Node node : graph.nodes()) {
      if (node instanceof Node.Result(ModulePath module, String name)
          && module.isRoot()
          && graph.upstream(node).stream().anyMatch(affected::contains)
          && !affected.containsAll(graph.upstream(node))) {
        names.add(name);
      }
    }
    return names;
  }
}
