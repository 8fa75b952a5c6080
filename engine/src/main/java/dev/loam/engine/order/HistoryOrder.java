package dev.loam.engine.order;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Digraph;
import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.engine.eval.Run;
import dev.loam.engine.order.SoftEdges.Strength;
import dev.loam.engine.order.Step.Operation;
import dev.loam.engine.select.Orphans;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.state.StoredObject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** Orders deletions and the changes that they bear on, by what the old objects depended on. */
final class HistoryOrder {
  /** What the operations of a batch have in common, which is all that decides their order. */
  private record Traits(
      ConfigResource resource,
      ProviderAddress provider,
      List<ConfigResource> recorded,
      List<ConfigResource> merged,
      Timing timing) {
    boolean deletesLast() {
      return timing.isLast();
    }
  }

  /**
   * When a deletion comes, among related changes. {@code LEFT_OVER} is for an object that an
   * earlier run deposed.
   */
  private enum Timing {
    FIRST,
    FORGOTTEN,
    LAST,
    LEFT_OVER;

    boolean isLast() {
      return this == LAST || this == LEFT_OVER;
    }
  }

  private record Batch(Traits traits, Step start, Step end) {}

  private final Plan plan;
  private final ReferenceGraph references;
  private final ReferenceGraph withOrphans;
  private final Digraph<Step> graph;
  private final SoftEdges soft;
  private final InstanceBounds bounds;
  private final InstanceJoins joins;
  private final Map<ConfigResource, Map<Traits, Batch>> changing = new LinkedHashMap<>();
  private final Map<ConfigResource, Map<Traits, Batch>> deleting = new LinkedHashMap<>();
  private final Map<Step, List<Operation>> batched = new HashMap<>();
  private final Set<Step> lastDeletions = new HashSet<>();

  HistoryOrder(Run run, Plan plan, ReferenceGraph references, Digraph<Step> graph, SoftEdges soft) {
    this.plan = plan;
    this.references = references;
    this.graph = graph;
    this.soft = soft;
    withOrphans = Orphans.addedTo(references, run.configuration(), plan.prior().objects());
    bounds = new InstanceBounds(run, plan);
    joins = new InstanceJoins(graph, join -> requireNonNull(batched.get(join)));
  }

  InstanceBounds bounds() {
    return bounds;
  }

  /** The operations that a join at one end of an edge stands for. */
  List<Operation> operations(Step join) {
    return batched.containsKey(join) ? batched.get(join) : joins.operations(join);
  }

  boolean deletesLast(Step deletion) {
    return lastDeletions.contains(deletion);
  }

  void addChange(Operation operation) {
    enlist(operation, changing, Timing.FIRST);
  }

  void addDeletion(Operation operation) {
    Timing timing = timing(operation);
    if (timing.isLast()) {
      lastDeletions.add(operation);
    }
    enlist(operation, deleting, timing);
  }

  /**
   * A check's own data source is read after all creates and updates. As in Terraform, it waits for
   * no deletion.
   */
  void readLast(ConfigResource data) {
    changing.values().stream()
        .flatMap(batches -> batches.values().stream())
        .filter(batch -> batch.traits().resource().name().isManaged())
        .forEach(batch ->
            soft.add(
                new SoftEdges.Edge(
                    new Step.Evaluate(new Node.Block(data)),
                    batch.end(),
                    Strength.INFERRED,
                    data,
                    batch.traits().resource())));
  }

  /** Proposes the edges, once every operation is added. */
  void order() {
    deleting.values().forEach(batches -> batches.values().forEach(this::orderDeletion));
    changing.values().forEach(batches -> batches.values().forEach(this::orderChange));
  }

  private Timing timing(Operation deletion) {
    ResourceChange change = deletion.change();
    // A forgotten object goes on existing, so nothing is gained by forgetting it late.
    if (deletion.kind() == Operation.Kind.FORGET) {
      return Timing.FORGOTTEN;
    }
    if (!change.address().isCurrent()) {
      return Timing.LEFT_OVER;
    }
    StoredObject stored =
        requireNonNull(plan.prior().objects().get(change.address()), "object to delete");
    boolean last =
        change.action().isReplace() ? deletion.deposed() != null : stored.createBeforeDestroy();
    return last ? Timing.LAST : Timing.FIRST;
  }

  private void enlist(
      Operation operation, Map<ConfigResource, Map<Traits, Batch>> batches, Timing timing) {
    ResourceChange change = operation.change();
    Traits traits =
        new Traits(
            change.address().resource().config(),
            change.provider().configuration(),
            change.recordedDependencies(),
            merged(change),
            timing);
    Batch batch =
        batches
            .computeIfAbsent(traits.resource(), _ -> new LinkedHashMap<>())
            .computeIfAbsent(traits, _ -> new Batch(traits, new Step.Join(), new Step.Join()));
    graph.require(operation, batch.start());
    graph.require(batch.end(), operation);
    List<Operation> members = batched.computeIfAbsent(batch.start(), _ -> new ArrayList<>());
    members.add(operation);
    batched.putIfAbsent(batch.end(), members);
  }

  /**
   * What the plan found the object to depend on, which takes in resources whose blocks are gone.
   */
  private List<ConfigResource> merged(ResourceChange change) {
    if (change.action() == Action.READ) {
      return withOrphans.upstream(new Node.Block(change.address().resource().config()));
    }
    StoredObject current = plan.prior().objects().get(change.address().instance().current());
    return current == null ? List.of() : current.dependencies();
  }

  private void orderDeletion(Batch deletion) {
    Traits traits = deletion.traits();
    Set<ConfigResource> recorded = new LinkedHashSet<>(traits.recorded());
    for (ConfigResource dependency :
        union(traits.resource(), traits.recorded(), traits.merged(), List.of())) {
      boolean known = recorded.contains(dependency);
      for (Batch other : batches(deleting, dependency)) {
        after(other, deletion, known ? strength(traits, other.traits()) : Strength.INFERRED);
      }
      for (Batch change : batches(changing, dependency)) {
        separate(deletion, change, known ? Strength.SEQUENCE : Strength.INFERRED);
      }
    }
  }

  private static Strength strength(Traits dependent, Traits dependency) {
    if (!dependency.provider().equals(dependent.provider())) {
      return Strength.ACROSS_PROVIDERS;
    }
    return dependency.timing() == Timing.LEFT_OVER && dependent.timing() != Timing.LEFT_OVER
        ? Strength.DEPOSED_DELETION
        : Strength.DELETION;
  }

  private void orderChange(Batch change) {
    Traits traits = change.traits();
    for (ConfigResource dependency :
        union(
            traits.resource(),
            traits.recorded(),
            traits.merged(),
            references.upstream(new Node.Block(traits.resource())))) {
      for (Batch deletion : batches(deleting, dependency)) {
        separate(
            deletion,
            change,
            deletion.traits().deletesLast() ? Strength.HANDOVER : Strength.SEQUENCE);
      }
    }
  }

  /**
   * A deletion goes before a related change, or after it if the object is to be replaced before it
   * is destroyed.
   */
  private void separate(Batch deletion, Batch change, Strength strength) {
    if (deletion.traits().deletesLast()) {
      after(deletion, change, strength);
    } else {
      after(change, deletion, strength);
    }
  }

  private void after(Batch later, Batch earlier, Strength usual) {
    // Forgetting touches no real object, so its place in the order is the first to give way.
    Strength strength =
        later.traits().timing() == Timing.FORGOTTEN || earlier.traits().timing() == Timing.FORGOTTEN
            ? Strength.INFERRED
            : usual;
    ConfigResource one = later.traits().resource();
    ConfigResource other = earlier.traits().resource();
    BiConsumer<Step, Step> edges =
        (start, end) -> soft.add(new SoftEdges.Edge(start, end, strength, one, other));
    int depth = bounds.peersDepth(one.module(), other.module());
    if (depth == 0) {
      edges.accept(later.start(), earlier.end());
    } else {
      joins.pair(later.start(), earlier.end(), depth, edges);
    }
  }

  private static Set<ConfigResource> union(
      ConfigResource except,
      List<ConfigResource> recorded,
      List<ConfigResource> merged,
      List<ConfigResource> configured) {
    Set<ConfigResource> all = new LinkedHashSet<>(recorded);
    all.addAll(merged);
    all.addAll(configured);
    all.remove(except);
    return all;
  }

  private static Collection<Batch> batches(
      Map<ConfigResource, Map<Traits, Batch>> all, ConfigResource resource) {
    return all.getOrDefault(resource, Map.of()).values();
  }
}
