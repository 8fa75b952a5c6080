package dev.loam.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Edge;
import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Resource;
import dev.loam.engine.eval.Recall;
import dev.loam.engine.eval.Run;
import dev.loam.engine.eval.Subject;
import dev.loam.engine.eval.Subjects;
import dev.loam.engine.move.Moves;
import dev.loam.engine.object.LiveObject;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.address.ResourceName;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Reason;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.state.StoredObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Sets up the providers that some stored objects need, and has them plan the deletions. */
final class Teardown {
  private final Configuration configuration;
  private final PlanRequest request;
  private final Groundwork ground;
  private final Survey survey;
  private final Moves moves;
  private final Subjects subjects;
  private final PlannedChanges changes = new PlannedChanges();
  private final DeletionPlanner deletions;
  private final Map<ObjectAddress, Moves.Placed> stored = new HashMap<>();

  Teardown(Run run, PlanRequest request, Groundwork ground, Survey survey, Moves moves) {
    this.configuration = run.configuration();
    this.request = request;
    this.ground = ground;
    this.survey = survey;
    this.moves = moves;
    subjects = ground.pass.subjects();
    deletions = new DeletionPlanner(moves, ground.pass.frames(), changes);
    moves.all().forEach(placed -> stored.put(placed.address(), placed));
  }

  /** The references that are left once resources and data sources take their stored values. */
  static ReferenceGraph graph(ReferenceGraph graph) {
    return graph(graph, name -> name.isManaged() || name.mode() == ResourceMode.DATA);
  }

  /** The same, where only some kinds of block take them. */
  static ReferenceGraph graph(ReferenceGraph graph, Predicate<ResourceName> recalled) {
    return graph.without((node, edge) ->
        edge.kind() != Edge.Kind.STRUCTURE
            && node instanceof Node.Block(ConfigResource address)
            && recalled.test(address.name()));
  }

  /** What a block's {@code prevent_destroy} refers to. */
  static List<Node> protection(
      Configuration configuration, ReferenceGraph graph, ConfigResource address) {
    if (!(configuration.resource(address) instanceof Resource block
        && block.lifecycle().preventDestroy() instanceof Expression setting)) {
      return List.of();
    }
    List<Traversal> references = Expressions.references(setting);
    return graph.edges(new Node.Block(address)).stream()
        .filter(edge -> references.stream().anyMatch(each -> each.range().equals(edge.range())))
        .map(Edge::target)
        .toList();
  }

  /** An object whose provider or protection could not be worked out gets no change. */
  List<ResourceChange> plan(Set<ObjectAddress> doomed) {
    Map<Subject, List<Node>> needs = new LinkedHashMap<>();
    Map<ConfigResource, List<Node>> protections = new HashMap<>();
    for (ObjectAddress address : doomed) {
      if (address.name().isManaged()) {
        Subject subject =
            subjects.stored(address, requireNonNull(ground.prior.objects.get(address)));
        List<Node> needed = new ArrayList<>(1);
        if (configuration.canConfigure(subject.providerAddress().configuration())) {
          needed.add(new Node.ProviderSetup(subject.providerAddress().configuration()));
        }
        if (request.protecting()) {
          needed.addAll(
              protections.computeIfAbsent(
                  address.resource().config(),
                  block -> protection(configuration, ground.graph, block)));
        }
        needs.put(subject, needed);
      }
    }
    ReferenceGraph graph = graph(ground.graph);
    Set<Node> failed =
        ground
            .walk(
                graph,
                graph.closure(needs.values().stream().flatMap(List::stream).distinct().toList()),
                node -> survey.hasWorkedOut(node) || ground.pass.run(node, this::recall))
            .keySet();
    ground.perform(
        needs.entrySet().stream()
            .filter(entry -> entry.getValue().stream().noneMatch(failed::contains))
            .map(entry -> new InstanceStep(entry.getKey(), () -> delete(entry.getKey())))
            .toList());
    return changes.sorted();
  }

  private boolean recall(ConfigResource address) {
    if (address.name().mode() == ResourceMode.EPHEMERAL) {
      return ground
          .pass
          .ephemerals()
          .openAll(
              ground
                  .pass
                  .members()
                  .expand(address.module(), requireNonNull(configuration.resource(address))));
    }
    Map<ObjectAddress, StoredObject> objects = new ConcurrentHashMap<>();
    List<InstanceStep> upgrades = new ArrayList<>();
    for (Moves.Placed placed : moves.at(address)) {
      objects.put(placed.address(), placed.object());
      if (address.name().isManaged()) {
        Subject subject = subjects.stored(placed.address(), placed.object());
        upgrades.add(
            new InstanceStep(
                subject,
                () -> {
                  ground.refresher.upgrade(subject, placed);
                  objects.put(
                      placed.address(), requireNonNull(ground.prior.objects.get(placed.address())));
                }));
      }
    }
    return ground.perform(upgrades)
        && new Recall(configuration, ground.pass.frames(), subjects, objects).block(address);
  }

  /** Unlike in Terraform, what a {@code removed} block says to keep is kept. */
  private void delete(Subject subject) {
    Moves.Placed placed = requireNonNull(stored.get(subject.address()));
    LiveObject object =
        survey.found(placed.origin()) instanceof LiveObject refreshed
            ? refreshed
            : ground.refresher.upgrade(subject, placed);
    Rosters.Stray stray = new Rosters.Stray(subject, placed);
    if (ground.removals.forgets(subject.address().resource().config())) {
      deletions.forget(stray, object);
      return;
    }
    deletions.delete(stray, object, Reason.NONE);
    if (request.protecting()) {
      ground.preventDestroy().check(subject, Action.DELETE);
    }
  }
}
