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
import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.Reason;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.state.StoredObject;
import java.util.ArrayList;
import java.util.HashMap;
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
  private final Configuration configuration;
  private final ReferenceGraph references;
  private final CreatingFirst creatingFirst;
  private final HistoryOrder history;
  private final Plan plan;

  private final Digraph<Step> graph = new Digraph<>();
  private final SoftEdges soft = new SoftEdges();
  private final List<Operation> operations = new ArrayList<>();

  private final Map<ConfigResource, Map<InstanceKey, List<Operation>>> byKey =
      new LinkedHashMap<>();
  private final Map<List<Object>, Step> joins = new HashMap<>();

  private final Set<ProviderAddress> providers = new LinkedHashSet<>();

  private final List<SoftEdges.Edge> dropped;
  private final List<Step.Invoke> invocations;
  private final Map<ConfigResource, Step> prepared = new HashMap<>();

  public OperationGraph(Run run, Plan plan, Agenda agenda) {
    this.configuration = run.configuration();
    this.references = agenda.graph();
    history = new HistoryOrder(run, plan, references, graph, soft);
    this.plan = plan;
    plan.changes().forEach(this::addOperations);
    creatingFirst = new CreatingFirst(configuration, references, this::changes);
    agenda.discarded().forEach(this::addDiscard);
    invocations = plan.invocations().stream().map(Step.Invoke::new).toList();
    plan.invocations().forEach(invocation -> providers.add(invocation.provider().configuration()));
    addEvaluations(agenda.nodes());
    history.order();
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

  HistoryOrder history() {
    return history;
  }

  /** Whether the instance of this key has an operation, in any instance of its module. */
  boolean changes(ConfigResource resource, InstanceKey key) {
    return !changesOf(resource, key).isEmpty();
  }

  List<Operation> changesOf(ConfigResource resource, InstanceKey key) {
    return byKey.getOrDefault(resource, Map.of()).getOrDefault(key, List.of());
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
    return new OperationGraph(run, plan, agenda.get())
        .dropped.stream()
            .filter(edge -> edge.strength() == Strength.DELETION)
            .map(edge ->
                Diagnostic.warning(
                    "Deletions cannot keep their recorded order",
                    "The state says that %s depends on %s, but the other changes in this plan make it impossible to delete the former first. If a deletion is refused for that reason, apply again."
                        .formatted(edge.earlier(), edge.later())))
            .distinct()
            .toList();
  }

  private void addOperations(ResourceChange change) {
    switch (change.action()) {
      case NO_OP -> {
        if (!change.after().isNull()
            && configuration.hasConditions(change.address().resource().config())) {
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
    // What is only looked at again has no place among the deletions.
    if (kind != Operation.Kind.VERIFY && change.reason() != Reason.READ_BECAUSE_CHECK_NESTED) {
      history.addChange(operation);
    }
    graph.require(operation, new Step.Evaluate(new Node.Block(resource)));
    graph.require(finished(resource), operation);
    byKey
        .computeIfAbsent(resource, _ -> new HashMap<>())
        .computeIfAbsent(change.address().instance().key(), _ -> new ArrayList<>(1))
        .add(operation);
    return operation;
  }

  private Operation addDeletion(
      Operation.Kind kind, ResourceChange change, @Nullable ObjectAddress deposed) {
    Operation operation = add(kind, change, deposed);
    if (kind == Operation.Kind.DELETE) {
      graph.require(
          operation, new Step.Evaluate(new Node.ProviderSetup(change.provider().configuration())));
    }
    history.addDeletion(operation);
    return operation;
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
          history.readLast(address);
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
    if (key == null || !changes(resource, key)) {
      return finished(resource);
    }
    return joins.computeIfAbsent(
        List.of(resource, key),
        _ -> {
          Step join = new Step.Join();
          changesOf(resource, key).forEach(operation -> graph.require(join, operation));
          return join;
        });
  }

  private Step finished(ConfigResource resource) {
    return joins.computeIfAbsent(List.of(resource), _ -> new Step.Join());
  }

  /** One may be the only object that works, so it stays until its own successor is in place. */
  private void keepLeftOvers() {
    for (Operation deletion : operations) {
      ObjectAddress address = deletion.change().address();
      if (address.isCurrent()) {
        continue;
      }
      ConfigResource block = address.resource().config();
      for (Operation change : changesOf(block, address.instance().key())) {
        if (change.address().instance().equals(address.instance())) {
          soft.add(new SoftEdges.Edge(deletion, change, Strength.HANDOVER, block, block));
        }
      }
    }
  }
}
