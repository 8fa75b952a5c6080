package dev.loam.engine.select;

import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.plan.Targeting;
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
  private final Reach reach;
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
      reach = Reach.NOTHING;
      nodes = graph.used();
      return;
    }
    ReferenceGraph bringing = targets.isPartial() ? graph.withTriggers() : graph;
    reach =
        targets.excluding()
            ? Reach.excluding(graph, bringing, targets, orphans)
            : Reach.targeted(graph, bringing, targets, orphans);
    nodes =
        bringing.closure(
            Stream.<Node>concat(
                    Stream.concat(
                        reach.blocks().stream().map(Node.Block::new), reach.variables().stream()),
                    rootOutputs()
                        .filter(output ->
                            targets.isPartial() && readsSelected(output) && !readsOthers(output)))
                .toList());
  }

  private Stream<Node.Result> rootOutputs() {
    return graph.nodes().stream().filter(Selection::isRootOutput).map(Node.Result.class::cast);
  }

  private static boolean isRootOutput(Node node) {
    return node instanceof Node.Result && node.module().isRoot();
  }

  private boolean readsSelected(Node output) {
    return graph.upstream(output).stream().anyMatch(reach.blocks()::contains);
  }

  private boolean readsOthers(Node output) {
    return graph.upstream(output).stream()
        .anyMatch(block -> !reach.blocks().contains(block) || reach.split().contains(block));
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
    return reach.blocks().contains(block)
        && (!reach.named().contains(block) || targets.admits(address));
  }

  /** Whether a target names some or all of the block's instances. */
  public boolean isTargeted(ConfigResource block) {
    return !targets.excluding() && reach.named().contains(block);
  }

  /** Nothing refers to a deposed object, so no target needs one that it does not name. */
  public boolean includes(ObjectAddress address) {
    return includes(address.instance())
        && (address.isCurrent() || targets.admits(address.instance()));
  }

  /**
   * The root outputs that read both from objects that the run changes and from blocks that it
   * leaves out, and that OpenTofu brings up to date.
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
            node instanceof Node.Block(ConfigResource block) && !reach.blocks().contains(block));
    Set<ConfigResource> blocking = leftOutBehindValues(within);
    return rootOutputs()
        .filter(output -> within.upstream(output).stream().noneMatch(blocking::contains))
        .filter(output ->
            readsOthers(output) && within.upstream(output).stream().anyMatch(changing::contains))
        .map(Node.Result::name)
        .toList();
  }

  /**
   * The blocks that are left out, and that a check needs, or a value which some root output reads.
   * No output that reads one is stored, even if it names the block itself.
   */
  private Set<ConfigResource> leftOutBehindValues(ReferenceGraph within) {
    Stream<Node> checks = graph.nodes().stream().filter(Node.Check.class::isInstance);
    return within.closure(Stream.concat(rootOutputs(), checks).toList()).stream()
        .filter(node -> node instanceof Node.Named && !isRootOutput(node))
        .flatMap(node -> graph.upstream(node).stream())
        .filter(block -> !reach.blocks().contains(block))
        .collect(Collectors.toSet());
  }
}
