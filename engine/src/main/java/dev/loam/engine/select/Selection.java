package dev.loam.engine.select;

import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ResourceName;
import dev.loam.model.address.Target;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.plan.Targeting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The instances that {@code -target} or {@code -exclude} leaves in a run which follows the
 * configuration, and what has to be worked out for them. A destroy has {@link Doomed} instead.
 */
public final class Selection {
  private final ReferenceGraph graph;
  private final Targeting targets;

  /** The blocks of which an address names some or all instances. */
  private final Set<ConfigResource> named = new LinkedHashSet<>();

  /** The blocks that are gone, of whose objects the targets leave some out. */
  private final Set<ConfigResource> split = new HashSet<>();

  private final Set<ConfigResource> blocks = new LinkedHashSet<>();
  private final Set<Node> nodes;

  public Selection(ReferenceGraph graph, Targeting targets) {
    this(graph, targets, _ -> List.of());
  }

  /** {@code orphans} gives the stored instances of a block that is gone, and none for any other. */
  public Selection(
      ReferenceGraph graph,
      Targeting targets,
      Function<ConfigResource, List<InstanceAddress>> orphans) {
    this.graph = graph;
    this.targets = targets;
    if (targets.isEmpty()) {
      nodes = graph.used();
      return;
    }
    Set<Target> touched =
        targets.addresses().stream()
            .map(target -> target.blockFrom(ModulePath.ROOT))
            .collect(Collectors.toSet());
    for (ConfigResource block : graph.resources()) {
      if (isWithin(touched, block)) {
        List<InstanceAddress> stored = orphans.apply(block);
        if (stored.isEmpty() || stored.stream().anyMatch(targets::names)) {
          named.add(block);
        }
        if (!targets.excluding() && !stored.stream().allMatch(targets::names)) {
          split.add(block);
        }
      }
    }
    for (Target target : targets.addresses()) {
      if (target.resource() instanceof ResourceName name && !name.mode().isResource()) {
        named.add(new ConfigResource(target.module().path(), name));
      }
    }
    ReferenceGraph bringing = targets.isPartial() ? graph.withTriggers() : graph;
    List<Node> variables = new ArrayList<>();
    List<Node.Block> start = named.stream().map(Node.Block::new).toList();
    if (targets.excluding()) {
      Set<Node> needing = new HashSet<>(bringing.dependents(start));
      // A resource's own triggers lead back to it, which is no reason to leave out all of it.
      start.forEach(needing::remove);
      needing.addAll(graph.dependents(start));
      graph.resources().stream()
          .filter(block -> !needing.contains(new Node.Block(block)))
          .filter(block -> !isWithin(targets.addresses(), block))
          .forEach(blocks::add);
      // What is not left out is validated, whether or not anything reads it.
      graph.nodes().stream()
          .filter(node -> node instanceof Node.Input && !needing.contains(node))
          .forEach(variables::add);
    } else {
      for (Node node : bringing.closure(start)) {
        if (node instanceof Node.Block(ConfigResource block)) {
          blocks.add(block);
        }
      }
      // A block that is gone comes whole if another target needs it, whichever keys name it.
      start.stream()
          .flatMap(target -> graph.upstream(target).stream())
          .filter(split::contains)
          .forEach(named::remove);
    }
    nodes =
        bringing.closure(
            Stream.<Node>concat(
                    Stream.concat(blocks.stream().map(Node.Block::new), variables.stream()),
                    rootOutputs()
                        .filter(output ->
                            targets.isPartial() && readsSelected(output) && !readsOthers(output)))
                .toList());
  }

  private static boolean isWithin(Set<Target> targets, ConfigResource block) {
    return Target.enclosing(block).stream().anyMatch(targets::contains);
  }

  private Stream<Node.Result> rootOutputs() {
    return graph.nodes().stream()
        .filter(node -> node instanceof Node.Result && node.module().isRoot())
        .map(Node.Result.class::cast);
  }

  private boolean readsSelected(Node output) {
    return graph.upstream(output).stream().anyMatch(blocks::contains);
  }

  private boolean readsOthers(Node output) {
    return graph.upstream(output).stream()
        .anyMatch(
            block -> !blocks.contains(block) || (named.contains(block) && split.contains(block)));
  }

  /** What has to be worked out. */
  public Set<Node> nodes() {
    return nodes;
  }

  /**
   * Whether the instance may be changed. Within a block that an address names, the keys decide. Any
   * other block that a target needs comes with all of its instances.
   */
  public boolean includes(InstanceAddress address) {
    if (targets.isEmpty()) {
      return true;
    }
    ConfigResource block = address.resource().config();
    return blocks.contains(block) && (!named.contains(block) || targets.admits(address));
  }

  /** Whether a target names some or all of the block's instances. */
  public boolean isTargeted(ConfigResource block) {
    return !targets.excluding() && named.contains(block);
  }

  /** Nothing refers to a deposed object, so no target needs one that it does not name. */
  public boolean includes(ObjectAddress address) {
    return includes(address.instance())
        && (address.isCurrent() || targets.admits(address.instance()));
  }

  /**
   * The root outputs that read both from objects that the run changes and from blocks that it
   * leaves out.
   */
  public List<String> straddlingOutputs(List<ResourceChange> changes) {
    if (!targets.isPartial()) {
      return List.of();
    }
    Set<ConfigResource> changing =
        changes.stream()
            .filter(change -> change.action() != Action.NO_OP && !change.after().isNull())
            .map(change -> change.address().resource().config())
            .collect(Collectors.toSet());
    ReferenceGraph within =
        graph.without((node, _) ->
            node instanceof Node.Block(ConfigResource block) && !blocks.contains(block));
    return rootOutputs()
        .filter(output ->
            readsOthers(output) && within.upstream(output).stream().anyMatch(changing::contains))
        .map(Node.Result::name)
        .toList();
  }
}
