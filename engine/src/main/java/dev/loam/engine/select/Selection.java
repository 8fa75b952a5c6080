package dev.loam.engine.select;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Digraph;
import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Dialect;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.plan.Targeting;
import dev.loam.model.state.StoredObject;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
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
  private final SortedSet<ObjectAddress> dependents;

  /** The blocks that are left out but for some deposed objects, with those objects' providers. */
  private final Map<ConfigResource, Set<Node>> loose = new TreeMap<>();

  /** The modules whose deposed objects are needed, though no target names them. */
  private final Set<ModulePath> swept = new HashSet<>();

  public Selection(
      Configuration configuration,
      ReferenceGraph configured,
      Map<ObjectAddress, StoredObject> stored,
      Targeting targets) {
    graph = Orphans.addedTo(configured, configuration, stored);
    this.targets = targets;
    dependents = Doomed.deposedDependents(stored, targets, configuration.dialect());
    if (targets.isEmpty()) {
      reach = Reach.NOTHING;
      nodes = graph.used();
      return;
    }
    Map<ConfigResource, List<InstanceAddress>> gone =
        stored.keySet().stream()
            .map(ObjectAddress::instance)
            .filter(each -> configuration.resource(each.resource().config()) == null)
            .collect(Collectors.groupingBy(each -> each.resource().config()));
    Function<ConfigResource, List<InstanceAddress>> orphans =
        block -> gone.getOrDefault(block, List.of());
    ReferenceGraph bringing = targets.isPartial() ? graph.withTriggers() : graph;
    for (ObjectAddress address : dependents) {
      ProviderAddress provider = requireNonNull(stored.get(address)).provider().configuration();
      Set<Node> needed =
          loose.computeIfAbsent(address.resource().config(), _ -> new LinkedHashSet<>());
      if (configuration.canConfigure(provider)) {
        needed.add(new Node.ProviderSetup(provider));
      }
    }
    List<Node> providers = loose.values().stream().flatMap(Set::stream).toList();
    reach =
        targets.excluding()
            ? Reach.excluding(graph, bringing, targets, orphans)
            : Reach.targeted(graph, bringing, targets, orphans, providers);
    loose.keySet().removeIf(this::has);
    if (configuration.dialect() == Dialect.OPENTOFU && !targets.excluding()) {
      bringing.closure(reach.blocks().stream().map(Node.Block::new).toList()).stream()
          .filter(Node.Completion.class::isInstance)
          .forEach(node -> swept.add(node.module()));
    }
    nodes =
        bringing.closure(
            Stream.<Node>concat(
                    Stream.concat(
                        reach.blocks().stream().map(Node.Block::new), reach.others().stream()),
                    rootOutputs()
                        .filter(output ->
                            targets.isPartial() && readsSelected(output) && !readsOthers(output)))
                .toList());
  }

  /** The references, with the blocks that only the state has. */
  public ReferenceGraph graph() {
    return graph;
  }

  boolean has(ConfigResource block) {
    return reach.blocks().contains(block);
  }

  Stream<Node.Result> rootOutputs() {
    return graph.nodes().stream().filter(Selection::isRootOutput).map(Node.Result.class::cast);
  }

  static boolean isRootOutput(Node node) {
    return node instanceof Node.Result && node.module().isRoot();
  }

  private boolean readsSelected(Node output) {
    return graph.upstream(output).stream().anyMatch(this::has);
  }

  /** Whether the output depends on anything that is left out. */
  public boolean readsOthers(Node output) {
    return graph.upstream(output).stream()
        .anyMatch(block -> !has(block) || reach.split().contains(block));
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
    return has(block) && (!reach.named().contains(block) || targets.admits(address));
  }

  /** Whether a target names some or all of the block's instances. */
  public boolean isTargeted(ConfigResource block) {
    return !targets.excluding() && reach.named().contains(block);
  }

  /**
   * Nothing refers to a deposed object, so one is included only if it is named, must go before one
   * that is, or is in a module for all of which OpenTofu would wait.
   */
  public boolean includes(ObjectAddress address) {
    return dependents.contains(address)
        || (includes(address.instance())
            && (address.isCurrent()
                || targets.admits(address.instance())
                || swept.contains(address.instance().module().path())));
  }

  /**
   * Whether a block of the walk is there for its configuration, and not only for stored objects.
   */
  public boolean expands(ConfigResource block) {
    return !loose.containsKey(block);
  }

  /** Nothing in such a block is evaluated, so it waits only for its objects' providers. */
  public void addLooseBlocksTo(Digraph<Node> order) {
    loose.forEach((block, providers) -> {
      Node node = new Node.Block(block);
      order.add(node);
      providers.forEach(provider -> order.require(node, provider));
    });
  }
}
