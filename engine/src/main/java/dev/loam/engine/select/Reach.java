package dev.loam.engine.select;

import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ResourceName;
import dev.loam.model.address.Target;
import dev.loam.model.plan.Targeting;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The blocks that {@code -target} or {@code -exclude} leaves in a run.
 *
 * @param named the blocks in which the addresses decide which instances are in
 * @param split the blocks that are gone, and of whose objects the targets leave some out
 * @param others the variables and providers that are worked out whether or not a block needs them
 */
record Reach(
    Set<ConfigResource> blocks,
    Set<ConfigResource> named,
    Set<ConfigResource> split,
    List<Node> others) {
  static final Reach NOTHING = new Reach(Set.of(), Set.of(), Set.of(), List.of());

  /** The targets and some providers, with all that they need. */
  static Reach targeted(
      ReferenceGraph graph,
      ReferenceGraph bringing,
      Targeting targets,
      Function<ConfigResource, List<InstanceAddress>> orphans,
      List<Node> providers) {
    Set<ConfigResource> named = named(graph, targets, orphans);
    Set<ConfigResource> split =
        named.stream()
            .filter(block -> !orphans.apply(block).stream().allMatch(targets::names))
            .collect(Collectors.toCollection(HashSet::new));
    List<Node.Block> start = named.stream().map(Node.Block::new).toList();
    Set<ConfigResource> blocks = new LinkedHashSet<>();
    for (Node node : bringing.closure(Stream.concat(start.stream(), providers.stream()).toList())) {
      if (node instanceof Node.Block(ConfigResource block)) {
        blocks.add(block);
      }
    }
    // A block that is gone comes whole if another target needs it, whichever keys name it.
    start.stream()
        .flatMap(target -> graph.upstream(target).stream())
        .filter(split::remove)
        .forEach(named::remove);
    return new Reach(blocks, named, split, providers);
  }

  /** All but what is excluded, and what needs that. */
  static Reach excluding(
      ReferenceGraph graph,
      ReferenceGraph bringing,
      Targeting targets,
      Function<ConfigResource, List<InstanceAddress>> orphans) {
    Set<ConfigResource> named = named(graph, targets, orphans);
    List<Node.Block> start = named.stream().map(Node.Block::new).toList();
    Set<Node> needing = new HashSet<>(bringing.dependents(start));
    // A resource's own triggers lead back to it, which is no reason to leave out all of it.
    start.forEach(needing::remove);
    needing.addAll(graph.dependents(start));
    return new Reach(
        graph.resources().stream()
            .filter(block -> !needing.contains(new Node.Block(block)))
            .filter(block -> !isWithin(targets.addresses(), block))
            .collect(Collectors.toCollection(LinkedHashSet::new)),
        named,
        Set.of(),
        graph.nodes().stream()
            .filter(node -> node instanceof Node.Input && !needing.contains(node))
            .filter(variable -> !graph.upstream(variable).isEmpty())
            .toList());
  }

  /** The blocks of which an address names some or all instances. */
  private static Set<ConfigResource> named(
      ReferenceGraph graph,
      Targeting targets,
      Function<ConfigResource, List<InstanceAddress>> orphans) {
    Set<Target> touched =
        targets.addresses().stream()
            .map(target -> target.blockFrom(ModulePath.ROOT))
            .collect(Collectors.toSet());
    Set<ConfigResource> named = new LinkedHashSet<>();
    for (ConfigResource block : graph.resources()) {
      if (isWithin(touched, block)) {
        List<InstanceAddress> stored = orphans.apply(block);
        if (stored.isEmpty() || stored.stream().anyMatch(targets::names)) {
          named.add(block);
        }
      }
    }
    for (Target target : targets.addresses()) {
      if (target.resource() instanceof ResourceName name && !name.mode().isResource()) {
        named.add(new ConfigResource(target.module().path(), name));
      }
    }
    return named;
  }

  private static boolean isWithin(Set<Target> targets, ConfigResource block) {
    return Target.enclosing(block).stream().anyMatch(targets::contains);
  }
}
