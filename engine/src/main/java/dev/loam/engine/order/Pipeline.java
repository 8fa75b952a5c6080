package dev.loam.engine.order;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Digraph;
import dev.loam.config.graph.Edge;
import dev.loam.config.graph.NarrowUses;
import dev.loam.config.graph.Node;
import dev.loam.config.graph.Reference;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Repetition;
import dev.loam.engine.eval.Lane;
import dev.loam.engine.eval.Run;
import dev.loam.engine.order.Step.Operation;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ResourceAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The operations of a graph with fewer waits. Each wait here follows from one there, so there is no
 * cycle, and the same edges from history give way.
 */
public final class Pipeline {
  private record Place(Node node, Lane lane) {}

  private final Configuration configuration;
  private final ReferenceGraph references;
  private final OperationGraph coarse;
  private final boolean byInstance;
  private final Lane root;
  private final Digraph<Step> graph = new Digraph<>();
  private final Map<Node, NarrowUses> uses = new HashMap<>();
  private final Map<InstanceAddress, Operation> changes = new HashMap<>();
  private final Map<Place, Map<InstanceKey, Operation>> byKey = new HashMap<>();
  private final Map<Place, Step> passed = new HashMap<>();
  private final Map<Place, Step> finished = new HashMap<>();
  private final Map<Place, Step> gathered = new HashMap<>();
  private final Map<Place, Step> prepared = new HashMap<>();
  private final Map<List<Object>, Step> keyed = new HashMap<>();
  private final Map<Node, Step> expanded = new HashMap<>();

  public Pipeline(Run run, Agenda agenda, OperationGraph coarse, ApplySchedule schedule) {
    configuration = run.configuration();
    references = agenda.graph();
    this.coarse = coarse;
    byInstance = schedule == ApplySchedule.INSTANCES;
    root =
        Lane.root(
            configuration,
            coarse.operations().stream()
                .filter(operation -> !operation.kind().isRemoval())
                .map(operation -> operation.address().resource().module())
                .toList());
    coarse.operations().forEach(this::addOperation);
    for (Step step : coarse.steps().nodes()) {
      if (step instanceof Step.Evaluate(Node node)) {
        // From the state alone, no instance is expanded that could say which others it reads.
        addNode(node, byInstance && agenda.basis() == Agenda.Basis.CONFIGURATION);
      }
    }
    LaneHistory.add(coarse, root, byInstance, graph);
    ActionOrder.add(
        configuration,
        references,
        coarse.invocations(),
        graph,
        new ActionOrder.Points() {
          @Override
          public Step evaluation(Node node, ModuleInstance module) {
            return new Step.Part(node, root.find(module));
          }

          @Override
          public Step target(Edge edge, ModuleInstance module) {
            return Pipeline.this.target(root.find(module), edge);
          }

          @Override
          public Step changed(ConfigResource resource, ModuleInstance module) {
            return join(finished, place(resource, module));
          }

          @Override
          public Step prepared(ConfigResource resource, ModuleInstance module) {
            return join(prepared, place(resource, module));
          }
        });
  }

  private Place place(ConfigResource resource, ModuleInstance module) {
    return new Place(new Node.Block(resource), root.find(module));
  }

  public Digraph<Step> steps() {
    return graph;
  }

  public NarrowUses uses(Node node) {
    return uses.getOrDefault(node, NarrowUses.NONE);
  }

  /** The step that the reads of an instance hold up: its operation, or whatever comes after it. */
  public Step reader(InstanceAddress instance, Step.Part part) {
    return changes.get(instance) instanceof Operation operation
        ? operation
        : requireNonNull(passed.get(new Place(part.node(), part.lane())));
  }

  /** What a reference in a lane waits for if it reads one instance or, without a key, any. */
  public Step awaited(Lane lane, Edge edge, @Nullable InstanceKey key) {
    Lane scope = scope(lane, edge);
    Node target = edge.target();
    if (key == null) {
      return requireNonNull(gathered.get(new Place(target, scope)));
    }
    if (!(target instanceof Node.Block)) {
      return new Step.Part(target, scope.child(target.module().calls().getLast(), key));
    }
    Place place = new Place(target, scope);
    return byKey.getOrDefault(place, Map.of()).get(key) instanceof Operation operation
        ? operation
        : requireNonNull(passed.get(place));
  }

  private void addOperation(Operation operation) {
    graph.add(operation);
    for (Step needed : coarse.steps().prerequisites(operation)) {
      if (needed instanceof Operation || needed instanceof Step.Evaluate(Node.ProviderSetup _)) {
        graph.require(operation, needed);
      }
    }
    if (coarse.awaitsActions(operation)) {
      ResourceAddress resource = operation.address().resource();
      graph.require(operation, join(prepared, place(resource.config(), resource.module())));
    }
    if (!operation.kind().isRemoval()) {
      InstanceAddress instance = operation.address().instance();
      Place place =
          new Place(new Node.Block(instance.resource().config()), root.find(instance.module()));
      graph.require(operation, new Step.Part(place.node(), place.lane()));
      graph.require(join(finished, place), operation);
      byKey.computeIfAbsent(place, _ -> new HashMap<>()).put(instance.key(), operation);
      changes.put(instance, operation);
    }
  }

  private void addNode(Node node, boolean narrowing) {
    if (node instanceof Node.ProviderSetup) {
      Step step = new Step.Evaluate(node);
      graph.add(step);
      references
          .edges(node)
          .forEach(edge ->
              graph.require(
                  step, node.module().isRoot() ? target(root, edge) : all(edge.target(), root)));
      return;
    }
    NarrowUses narrow =
        narrowing ? NarrowUses.of(configuration, references, node) : NarrowUses.NONE;
    uses.put(node, narrow);
    root.within(node.module()).forEach(lane -> addPart(new Place(node, lane), narrow));
  }

  private void addPart(Place place, NarrowUses narrow) {
    Step part = new Step.Part(place.node(), place.lane());
    Step first = part;
    graph.add(part);
    if (place.node() instanceof Node.Block) {
      graph.require(join(passed, place), part);
      graph.require(join(finished, place), join(passed, place));
    } else if (!narrow.keys().isEmpty()) {
      first = new Step.Aim(place.node(), place.lane());
      graph.require(part, first);
    }
    for (Edge edge : references.edges(place.node())) {
      Step whole = target(place.lane(), edge);
      if (!byInstance) {
        inOtherLanes(place.node(), edge).ifPresent(step -> graph.require(part, step));
      }
      Traversal text = edge.reference();
      if (text != null && narrow.needsKeysOnly(text)) {
        graph.require(first, new Step.Part(edge.target(), scope(place.lane(), edge)));
      } else if (text == null || !narrow.keys().containsKey(text)) {
        graph.require(first, whole);
      }
    }
  }

  /** What an edge also waits for under {@link ApplySchedule#MODULE_INSTANCES}. */
  private Optional<Step> inOtherLanes(Node source, Edge edge) {
    Node target = edge.target();
    if (target instanceof Node.ProviderSetup) {
      return Optional.empty();
    }
    boolean direct = source instanceof Node.Block && source.module().equals(target.module());
    if (target instanceof Node.Block(ConfigResource resource)
        && edge.key() instanceof InstanceKey key
        && coarse.changes(resource, key)) {
      return direct ? Optional.empty() : Optional.of(everywhere(resource, key));
    }
    return Optional.of(
        direct && target instanceof Node.Block ? expanded(target) : all(target, root));
  }

  /** The point at which the instance of this key is changed in every lane. */
  private Step everywhere(ConfigResource resource, InstanceKey key) {
    return keyed.computeIfAbsent(
        List.of(resource, key), _ -> after(coarse.changesOf(resource, key).stream()));
  }

  /** The point at which a block's changes may start in every lane. */
  private Step expanded(Node block) {
    return expanded.computeIfAbsent(
        block, _ -> after(root.within(block.module()).map(lane -> new Step.Part(block, lane))));
  }

  private Step target(Lane lane, Edge edge) {
    Node target = edge.target();
    if (target instanceof Node.ProviderSetup) {
      return new Step.Evaluate(target);
    }
    Lane scope = scope(lane, edge);
    if (target instanceof Node.Block(ConfigResource resource)
        && edge.key() instanceof InstanceKey key
        && coarse.changes(resource, key)) {
      join(passed, new Place(target, scope));
      return awaited(lane, edge, key);
    }
    return byInstance && moduleKey(edge) instanceof InstanceKey key
        ? awaited(lane, edge, key)
        : all(target, scope);
  }

  /** The instance of a module that a reference names with a literal key of the right kind. */
  private @Nullable InstanceKey moduleKey(Edge edge) {
    if (edge.kind() != Edge.Kind.REFERENCE
        || !(edge.reference() instanceof Traversal text
            && Reference.parse(text) instanceof Reference.ToModule module)) {
      return null;
    }
    Repetition repetition = configuration.call(edge.target().module()).repetition();
    return (module.key() instanceof InstanceKey.Index && repetition instanceof Repetition.Count)
            || (module.key() instanceof InstanceKey.Name
                && repetition instanceof Repetition.ForEach)
        ? module.key()
        : null;
  }

  /** The lane under which an edge finds its target. Only its caller can name a module. */
  private static Lane scope(Lane lane, Edge edge) {
    Node target = edge.target();
    boolean named =
        edge.reference() != null
            && (target instanceof Node.Result || target instanceof Node.Completion);
    return lane.around(named ? target.module().parent() : target.module());
  }

  /** The point at which a node is done in every lane under one. */
  private Step all(Node node, Lane scope) {
    return gathered.computeIfAbsent(
        new Place(node, scope),
        _ ->
            after(
                scope
                    .within(node.module())
                    .map(lane ->
                        node instanceof Node.Block
                            ? join(finished, new Place(node, lane))
                            : new Step.Part(node, lane))));
  }

  private Step after(Stream<? extends Step> steps) {
    List<? extends Step> each = steps.toList();
    if (each.size() == 1) {
      return each.getFirst();
    }
    Step join = new Step.Join();
    graph.add(join);
    each.forEach(step -> graph.require(join, step));
    return join;
  }

  private static Step join(Map<Place, Step> joins, Place place) {
    return joins.computeIfAbsent(place, _ -> new Step.Join());
  }
}
