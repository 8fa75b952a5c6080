package dev.loam.engine.plan;

import dev.loam.config.graph.Digraph;
import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Resource;
import dev.loam.config.variables.InputValue;
import dev.loam.engine.eval.CallLedger;
import dev.loam.engine.eval.Inputs;
import dev.loam.engine.eval.Pass;
import dev.loam.engine.eval.PreventDestroy;
import dev.loam.engine.eval.ProviderPool;
import dev.loam.engine.eval.RootOutputs;
import dev.loam.engine.eval.Rules;
import dev.loam.engine.eval.Run;
import dev.loam.engine.eval.Subject;
import dev.loam.engine.eval.Variables;
import dev.loam.engine.evidence.ProviderSources;
import dev.loam.engine.move.Moves;
import dev.loam.engine.move.Removals;
import dev.loam.engine.select.Selection;
import dev.loam.engine.task.Scheduler;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Background;
import dev.loam.model.plan.Deferral;
import dev.loam.model.plan.OutputChange;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.RelevantAttribute;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.state.CheckResult;
import dev.loam.model.state.OutputValue;
import dev.loam.model.state.State;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Puts together what every planner works with, and gathers the plan. Only planners name this; each
 * step is given its parts.
 */
final class Groundwork implements AutoCloseable {
  final Pass pass;
  final PriorState prior;
  final ReferenceGraph graph;
  final Selection selection;
  final Rosters rosters;
  final Refresher refresher;
  final Removals removals;
  final StoredProviders storedProviders;
  private final Run run;
  private final PlanRequest request;
  private final Instant time = Instant.now().truncatedTo(ChronoUnit.SECONDS);
  private final Map<Node, Integer> chains = new HashMap<>();
  private final CallLedger calls = CallLedger.recording();

  Groundwork(Run run, ProviderPool providers, PlanRequest request, Rules rules) {
    this(run, providers, request, rules, true);
  }

  /** {@code recorded} is false for work that never leads to a new state. */
  Groundwork(Run run, ProviderPool providers, PlanRequest request, Rules rules, boolean recorded) {
    this.run = run;
    this.request = request;
    Configuration configuration = run.configuration();
    Diagnostics diagnostics = run.diagnostics();
    prior = new PriorState(configuration, request.state(), diagnostics);
    selection = new Selection(configuration, run.graph(), prior.objects, request.targets());
    graph = selection.graph();
    diagnostics.addAll(Variables.missing(configuration.root(), request.variables()));
    if (recorded) {
      diagnostics.addAll(RequestChecks.movesLeftOut(prior.moves, request.targets()));
    }
    diagnostics.throwIfErrors();
    pass = Pass.open(run, providers, rules, new Inputs(request.variables(), time), calls);
    rosters =
        new Rosters(
            configuration,
            prior,
            selection,
            pass.frames(),
            pass.members(),
            pass.subjects(),
            pass.checks());
    refresher =
        new Refresher(prior, graph, graph.creatingFirst(selection.nodes()), request.refresh());
    removals = new Removals(configuration);
    storedProviders = new StoredProviders(configuration, prior.moves);
  }

  InstancePlanner instancePlanner(PlannedChanges changes) {
    return new InstancePlanner(
        run.configuration().dialect(),
        prior,
        graph,
        graph.creatingFirst(selection.nodes()),
        Set.copyOf(request.replace()),
        new Triggers(changes, pass.evaluation()),
        changes);
  }

  ReadPlanner readPlanner(PlannedChanges changes) {
    return new ReadPlanner(
        graph, run.configuration(), prior, changes, pass.ephemerals(), run.services().upstreams());
  }

  ActionPlanner actionPlanner() {
    return new ActionPlanner(
        run.configuration(), pass.members(), pass.evaluation(), request.deferring().allowed());
  }

  PreventDestroy preventDestroy() {
    return new PreventDestroy(run.configuration(), pass.frames(), pass.evaluation());
  }

  /** Gives each node that did not succeed, with the one whose failure is the cause. */
  Map<Node, Node> walk(ReferenceGraph references, Set<Node> nodes, Scheduler.Worker<Node> worker) {
    return Scheduler.run(order(references, nodes), pass.supervisor(), worker);
  }

  /** The same over the whole configuration, for a worker that refreshes every stored object. */
  Map<Node, Node> walkRefreshing(Set<Node> nodes, Scheduler.Worker<Node> worker) {
    Digraph<Node> order = order(graph, nodes);
    selection.addLooseBlocksTo(order);
    return request.refresh() && !prior.objects.isEmpty()
        ? new RefreshAhead(graph, pass.supervisor(), this::readings, this::perform)
            .walk(order, worker)
        : Scheduler.run(order, pass.supervisor(), worker);
  }

  private Digraph<Node> order(ReferenceGraph references, Set<Node> nodes) {
    Digraph<Node> order = references.restrictedTo(nodes);
    storedProviders.addTo(order, references);
    chains.putAll(order.remaining(node -> node instanceof Node.Block ? 1 : 0));
    return order;
  }

  /** Which instance of a provider an object needs is not known before its block is expanded. */
  private List<InstanceStep> readings(ConfigResource address) {
    if (removals.forgets(address)
        || (run.configuration().resource(address) instanceof Resource block
            && block.providerKey() != null)) {
      return List.of();
    }
    List<InstanceStep> steps = new ArrayList<>();
    for (Moves.Placed placed : prior.moves.at(address)) {
      if (selection.includes(placed.address())) {
        Subject subject = pass.subjects().stored(placed.address(), placed.object());
        steps.add(new InstanceStep(subject, () -> refresher.readAhead(subject, placed)));
      }
    }
    return steps;
  }

  /**
   * The steps are those of one block. The longer the chain that waits for it, the sooner they
   * start.
   */
  boolean perform(List<InstanceStep> steps) {
    return steps.isEmpty()
        || InstanceStep.runAll(
            run.services().slots(),
            chains.getOrDefault(
                new Node.Block(steps.getFirst().subject().address().resource().config()), 0),
            steps);
  }

  /** The checks that are worth making only of a plan that is otherwise sound. */
  void review(List<ResourceChange> changes) {
    pass.supervisor().reportInterruption();
    if (!run.diagnostics().hasErrors()) {
      prior.moves.checkSourcesAreGone(pass.frames());
      run.diagnostics().throwIfErrors();
      run.diagnostics().addAll(RequestChecks.warnings(request, pass.frames(), changes));
    }
  }

  /** What a planner decided, besides what it found the state to be. */
  record Findings(
      List<ResourceChange> changes,
      Collection<ResourceChange> drift,
      NameMap<OutputChange> outputs,
      List<RelevantAttribute> relevant,
      List<CheckResult> checks,
      List<Deferral> deferred,
      boolean applyable) {
    Findings applyable(boolean decided) {
      return new Findings(changes, drift, outputs, relevant, checks, deferred, decided);
    }
  }

  /** The findings of a walk over the configuration. */
  Findings findings(List<ResourceChange> changes, List<Deferral> deferred) {
    NameMap<OutputChange> outputs =
        RootOutputs.changes(
            pass.frames().root(), request.state().outputs(), request.targets().isEmpty());
    Relevance relevance = new Relevance(run.configuration(), pass.subjects());
    changes.stream()
        .filter(change -> change.action() != Action.NO_OP)
        .forEach(change -> relevance.changed(change.address().resource()));
    relevance.changed(outputs);
    relevance.moduleOutputs(pass.frames());
    return new Findings(
        changes,
        prior.drift.values(),
        outputs,
        relevance.attributes(),
        pass.checks().results(),
        deferred,
        Plan.changesAnything(changes, outputs));
  }

  Map<String, OutputValue> priorOutputs() {
    return RootOutputs.evaluated(pass.frames().root(), request.state().outputs());
  }

  Plan gather(Findings findings) {
    Map<String, Value> variables = new HashMap<>();
    List<String> applyTime = new ArrayList<>();
    run.configuration()
        .root()
        .variables()
        .forEach((name, variable) -> {
          Value value =
              request.variables().get(name) instanceof InputValue given
                  ? given.value()
                  : variable.ephemeral() ? null : variable.defaultValue();
          if (value != null && !variable.ephemeral()) {
            variables.put(name, value);
          } else if (value != null && !value.isNull()) {
            applyTime.add(name);
          }
        });
    prior.dropReversedDependencies(findings.changes());
    boolean errored = run.diagnostics().hasErrors();
    return new Plan(
        request.mode(),
        time,
        NameMap.copyOf(variables),
        applyTime,
        request.targets(),
        State.of(prior.objects, priorOutputs(), findings.checks()),
        findings.changes(),
        List.of(),
        findings.drift().stream().sorted(Comparator.comparing(ResourceChange::address)).toList(),
        findings.outputs(),
        findings.relevant(),
        findings.checks(),
        !request.targets().isPartial() && findings.deferred().isEmpty() && !errored,
        errored,
        findings.applyable() && !errored,
        findings.deferred(),
        calls.results(),
        new Background(
            request.variables().mapValues((_, input) -> ProviderSources.origin(input)),
            prior.formerResults()),
        List.of());
  }

  @Override
  public void close() {
    pass.close();
  }
}
