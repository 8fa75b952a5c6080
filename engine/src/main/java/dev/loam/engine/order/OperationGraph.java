package dev.loam.engine.order;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Digraph;
import dev.loam.config.graph.Edge;
import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Resource;
import dev.loam.engine.eval.Run;
import dev.loam.engine.order.SoftEdges.Strength;
import dev.loam.engine.order.Step.Operation;
import dev.loam.engine.select.Orphans;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ResourceMode;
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
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps of an apply, with every rule for their order. It never has a cycle. */
public final class OperationGraph {
  /** What the operations of a batch have in common, which is all that decides their order. */
  private record Traits(
      ConfigResource resource,
      ProviderAddress provider,
      List<ConfigResource> recorded,
      List<ConfigResource> merged,
      Timing timing) {
    boolean deletesLast() {
      return timing != Timing.FIRST;
    }
  }

  /**
   * When a deletion comes, among related changes. {@code LEFT_OVER} is for an object that an
   * earlier run deposed.
   */
  private enum Timing {
    FIRST,
    LAST,
    LEFT_OVER
  }

  private record Batch(Traits traits, Step start, Step end) {}

  private final Configuration configuration;
  private final ReferenceGraph references;
  private final CreatingFirst creatingFirst;
  private final ReferenceGraph withOrphans;
  private final Plan plan;

  private final Digraph<Step> graph = new Digraph<>();
  private final SoftEdges soft = new SoftEdges();
  private final List<Operation> operations = new ArrayList<>();
  private final Map<ConfigResource, Map<Traits, Batch>> changing = new LinkedHashMap<>();
  private final Map<ConfigResource, Map<Traits, Batch>> deleting = new LinkedHashMap<>();
  private final Map<ConfigResource, Map<InstanceKey, List<Operation>>> byKey =
      new LinkedHashMap<>();
  private final Map<List<Object>, Step> joins = new HashMap<>();
  private final Set<Step> lastDeletions = new HashSet<>();
  private final Set<ProviderAddress> providers = new LinkedHashSet<>();
  private final Map<Step, List<Operation>> batched = new HashMap<>();
  private final List<SoftEdges.Edge> dropped;
  private final List<Step.Invoke> invocations;
  private final Map<ConfigResource, Step> prepared = new HashMap<>();

  public OperationGraph(Configuration configuration, Plan plan, Agenda agenda) {
    this.configuration = configuration;
    this.references = agenda.graph();
    creatingFirst = new CreatingFirst(configuration, references, plan.changes());
    withOrphans = Orphans.addedTo(references, configuration, plan.prior().objects());
    this.plan = plan;
    plan.changes().forEach(this::addOperations);
    agenda.discarded().forEach(this::addDiscard);
    invocations = plan.invocations().stream().map(Step.Invoke::new).toList();
    plan.invocations().forEach(invocation -> providers.add(invocation.provider().configuration()));
    addEvaluations(agenda.nodes());
    deleting.values().forEach(batches -> batches.values().forEach(this::orderDeletion));
    changing.values().forEach(batches -> batches.values().forEach(this::orderChange));
    keepLeftOvers();
    addActions();
    dropped = soft.addTo(graph);
  }

  public Digraph<Step> steps() {
    return graph;
  }

  /** The steps that this one waits for directly, or through joins. */
  public Stream<Step> awaited(Step step) {
    return graph.prerequisites(step).stream()
        .flatMap(each -> each instanceof Step.Join ? awaited(each) : Stream.of(each));
  }

  /** The edges that come from history, and did not give way. */
  Stream<SoftEdges.Edge> keptEdges() {
    return soft.all().stream()
        .filter(edge -> graph.prerequisites(edge.step()).contains(edge.prerequisite()));
  }

  /** The operations of the batch that a join starts or ends; null for any other step. */
  @Nullable List<Operation> batch(Step join) {
    return batched.get(join);
  }

  /** Whether the instance of this key has an operation, in any instance of its module. */
  boolean changes(ConfigResource resource, InstanceKey key) {
    return byKey.getOrDefault(resource, Map.of()).containsKey(key);
  }

  boolean deletesLast(Step deletion) {
    return lastDeletions.contains(deletion);
  }

  public CreatingFirst creatingFirst() {
    return creatingFirst;
  }

  public List<Operation> operations() {
    return operations;
  }

  public List<Step.Invoke> invocations() {
    return invocations;
  }

  /** Whether the operation waits for the actions that come before its resource's changes. */
  boolean awaitsActions(Operation operation) {
    return prepared.get(operation.address().resource().config()) instanceof Step join
        && graph.prerequisites(operation).contains(join);
  }

  /** The provider configurations that have work to do. The others only pass order on. */
  public Set<ProviderAddress> providers() {
    return providers;
  }

  /** A warning for each deletion that cannot wait for the deletion of its dependents. */
  public static List<Diagnostic> warnings(Run run, Plan plan, Supplier<Agenda> agenda) {
    if (plan.errored() || plan.changes().stream().noneMatch(change -> change.action().deletes())) {
      return List.of();
    }
    return new OperationGraph(run.configuration(), plan, agenda.get())
        .dropped.stream()
            .filter(edge -> edge.strength() == Strength.DELETION)
            .map(edge ->
                Diagnostic.warning(
                    "Deletions cannot keep their recorded order",
                    "The state says that %s depends on %s, but the other changes in this plan make it impossible to delete the former first. If a deletion is refused for that reason, apply again."
                        .formatted(edge.earlier(), edge.later())))
            .toList();
  }

  private void addOperations(ResourceChange change) {
    switch (change.action()) {
      case NO_OP -> {
        if (!change.after().isNull()
            && configuration.resource(change.address().resource().config())
                instanceof Resource block
            && block.lifecycle().hasConditions()) {
          addChange(Operation.Kind.VERIFY, change, null);
        }
      }
      case CREATE -> addChange(Operation.Kind.CREATE, change, null);
      case UPDATE -> addChange(Operation.Kind.UPDATE, change, null);
      case READ -> addChange(Operation.Kind.READ, change, null);
      case FORGET -> addDeletion(Operation.Kind.FORGET, change, null);
      case DELETE -> addDeletion(Operation.Kind.DELETE, change, null);
      case DELETE_THEN_CREATE ->
          graph.require(
              addChange(Operation.Kind.CREATE, change, null),
              addDeletion(Operation.Kind.DELETE, change, null));
      case CREATE_THEN_DELETE -> {
        ObjectAddress deposed = plan.deposed(change.address().instance());
        graph.require(
            addDeletion(Operation.Kind.DELETE, change, deposed),
            addChange(Operation.Kind.CREATE, change, deposed));
      }
    }
  }

  /**
   * A replacement's deletion waits for them too, unless an action reads what must wait for that.
   */
  private void addActions() {
    ActionOrder.add(
        configuration,
        references,
        invocations,
        graph,
        new ActionOrder.Points() {
          @Override
          public Step evaluation(Node node, ModuleInstance module) {
            return new Step.Evaluate(node);
          }

          @Override
          public Step target(Edge edge, ModuleInstance module) {
            return OperationGraph.this.target(edge);
          }

          @Override
          public Step changed(ConfigResource resource, ModuleInstance module) {
            return finished(resource);
          }

          @Override
          public Step prepared(ConfigResource resource, ModuleInstance module) {
            return prepared.computeIfAbsent(resource, _ -> new Step.Join());
          }
        });
    for (Operation operation : prepared.isEmpty() ? List.<Operation>of() : operations) {
      ConfigResource resource = operation.address().resource().config();
      if (prepared.get(resource) instanceof Step join) {
        if (!operation.kind().isRemoval()) {
          graph.require(operation, join);
        } else if (operation.change().action().isReplace()) {
          soft.add(new SoftEdges.Edge(operation, join, Strength.INFERRED, resource, resource));
        }
      }
    }
  }

  /** A data source stays in the state for as long as anything that depends on it does. */
  private void addDiscard(ObjectAddress address) {
    StoredObject stored = requireNonNull(plan.prior().objects().get(address));
    addDeletion(Operation.Kind.DISCARD, ResourceChange.bareDeletion(address, stored), null);
  }

  private Operation add(
      Operation.Kind kind, ResourceChange change, @Nullable ObjectAddress deposed) {
    Operation operation = new Operation(kind, change, deposed);
    operations.add(operation);
    graph.add(operation);
    if (kind.isShown() && kind != Operation.Kind.FORGET) {
      providers.add(change.provider().configuration());
    }
    return operation;
  }

  private Operation addChange(
      Operation.Kind kind, ResourceChange change, @Nullable ObjectAddress deposed) {
    Operation operation = add(kind, change, deposed);
    ConfigResource resource = change.address().resource().config();
    if (kind != Operation.Kind.VERIFY) {
      enlist(
          operation,
          changing,
          new Traits(
              resource,
              change.provider().configuration(),
              change.recordedDependencies(),
              merged(change),
              Timing.FIRST));
    }
    graph.require(operation, new Step.Evaluate(new Node.Block(resource)));
    graph.require(finished(resource), operation);
    byKey
        .computeIfAbsent(resource, _ -> new HashMap<>())
        .computeIfAbsent(change.address().instance().key(), _ -> new ArrayList<>(1))
        .add(operation);
    return operation;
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

  private Operation addDeletion(
      Operation.Kind kind, ResourceChange change, @Nullable ObjectAddress deposed) {
    Operation operation = add(kind, change, deposed);
    if (kind == Operation.Kind.DELETE) {
      graph.require(
          operation, new Step.Evaluate(new Node.ProviderSetup(change.provider().configuration())));
    }
    StoredObject stored =
        requireNonNull(plan.prior().objects().get(change.address()), "object to delete");
    boolean last = change.action().isReplace() ? deposed != null : stored.createBeforeDestroy();
    // A forgotten object goes on existing, so nothing is gained by forgetting it late.
    Timing timing =
        kind == Operation.Kind.FORGET
            ? Timing.FIRST
            : !change.address().isCurrent() ? Timing.LEFT_OVER : last ? Timing.LAST : Timing.FIRST;
    if (timing != Timing.FIRST) {
      lastDeletions.add(operation);
    }
    enlist(
        operation,
        deleting,
        new Traits(
            change.address().resource().config(),
            change.provider().configuration(),
            change.recordedDependencies(),
            merged(change),
            timing));
    return operation;
  }

  private void enlist(
      Operation operation, Map<ConfigResource, Map<Traits, Batch>> batches, Traits traits) {
    Batch batch =
        batches
            .computeIfAbsent(traits.resource(), _ -> new LinkedHashMap<>())
            .computeIfAbsent(traits, _ -> new Batch(traits, new Step.Join(), new Step.Join()));
    graph.require(operation, batch.start());
    graph.require(batch.end(), operation);
    batched.computeIfAbsent(batch.start(), _ -> new ArrayList<>()).add(operation);
    batched.putIfAbsent(batch.end(), requireNonNull(batched.get(batch.start())));
  }

  /**
   * Follows the references. Order passes through resources that do not change, and those with no
   * instances.
   */
  private void addEvaluations(Set<Node> wanted) {
    List<Node> roots = new ArrayList<>(providers.stream().map(Node.ProviderSetup::new).toList());
    roots.addAll(wanted);
    plan.invocations().forEach(invocation -> roots.add(ActionOrder.root(invocation)));
    byKey.keySet().forEach(resource -> roots.add(new Node.Block(resource)));
    for (Node node : references.closure(roots)) {
      Step step = new Step.Evaluate(node);
      graph.add(step);
      references.edges(node).forEach(edge -> graph.require(step, target(edge)));
      if (node instanceof Node.Block(ConfigResource address)
          && configuration.resource(address) instanceof Resource block) {
        graph.require(finished(address), step);
        if (address.name().mode() == ResourceMode.EPHEMERAL) {
          providers.add(block.provider());
        }
        if (block.check() != null) {
          readLast(address);
        }
      }
    }
  }

  /**
   * A literal index waits for that instance if it changes. Anything else waits for the whole
   * resource.
   */
  private Step target(Edge edge) {
    if (!(edge.target() instanceof Node.Block(ConfigResource resource))) {
      return new Step.Evaluate(edge.target());
    }
    InstanceKey key = edge.key();
    List<Operation> named = key == null ? null : byKey.getOrDefault(resource, Map.of()).get(key);
    if (key == null || named == null) {
      return finished(resource);
    }
    return joins.computeIfAbsent(
        List.of(resource, key),
        _ -> {
          Step join = new Step.Join();
          named.forEach(operation -> graph.require(join, operation));
          return join;
        });
  }

  private Step finished(ConfigResource resource) {
    return joins.computeIfAbsent(List.of(resource), _ -> new Step.Join());
  }

  /** A check's own data source looks at the world once everything else has changed. */
  private void readLast(ConfigResource data) {
    Stream.concat(changing.values().stream(), deleting.values().stream())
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

  /** One may be the only object that works, so it stays until its own successor is in place. */
  private void keepLeftOvers() {
    for (Operation deletion : operations) {
      ObjectAddress address = deletion.change().address();
      if (address.isCurrent()) {
        continue;
      }
      ConfigResource block = address.resource().config();
      for (Operation change :
          byKey.getOrDefault(block, Map.of()).getOrDefault(address.instance().key(), List.of())) {
        if (change.address().instance().equals(address.instance())) {
          soft.add(new SoftEdges.Edge(deletion, change, Strength.HANDOVER, block, block));
        }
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

  private void after(Batch later, Batch earlier, Strength strength) {
    soft.add(
        new SoftEdges.Edge(
            later.start(),
            earlier.end(),
            strength,
            later.traits().resource(),
            earlier.traits().resource()));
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
