package dev.loam.engine.plan;

import dev.loam.config.graph.Digraph;
import dev.loam.config.graph.Node;
import dev.loam.config.tree.Import;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.Resource;
import dev.loam.config.variables.InputValue;
import dev.loam.engine.eval.Nodes;
import dev.loam.engine.eval.Phase;
import dev.loam.engine.eval.RootOutputs;
import dev.loam.engine.order.OperationGraph;
import dev.loam.engine.task.Scheduler;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.OutputChange;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.state.CheckResult;
import dev.loam.model.state.OutputValue;
import dev.loam.model.state.State;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Walks the reference graph and gathers the plan. */
public final class Planner {
  private final Phase phase;
  private final PlanRequest request;
  private final Draft draft;
  private final Deferrals deferrals;

  public Planner(Phase phase, PlanRequest request) {
    this.phase = phase;
    this.request = request;
    this.draft = new Draft(phase, request);
    this.deferrals = new Deferrals(draft);
  }

  public Plan plan(Instant timestamp) {
    Digraph<Node> nodes = phase.graph().restrictedTo(draft.selection.nodes());
    addStoredProviders(nodes);
    RequestChecks checks = new RequestChecks(draft);
    checks.checkMovesAreSelected();
    phase.diagnostics().throwIfErrors();
    Map<ConfigResource, List<Import>> imports =
        phase.configuration().root().imports().stream()
            .collect(Collectors.groupingBy(Import::resource));
    Nodes evaluator = new Nodes(phase, request.variables());
    Map<Node, Node> unfinished =
        Scheduler.run(
            nodes,
            0,
            node ->
                deferrals.admits(node)
                    && evaluator.run(
                        node,
                        address ->
                            new BlockPlanner(
                                    draft, address, imports.getOrDefault(address, List.of()))
                                .plan()));
    deferrals.settle(unfinished);
    phase.reportInterruption();
    if (!phase.diagnostics().hasErrors()) {
      draft.moves.checkSourcesAreGone(phase);
      phase.diagnostics().throwIfErrors();
      checks.warn();
    }
    Plan plan = gather(timestamp);
    if (plan.errored() || plan.changes().stream().noneMatch(change -> change.action().deletes())) {
      return plan;
    }
    phase
        .diagnostics()
        .addAll(new OperationGraph(phase.configuration(), phase.graph(), plan).warnings());
    return plan;
  }

  /**
   * An object whose block, or whose provider key, is gone needs the provider that it was stored
   * with.
   */
  private void addStoredProviders(Digraph<Node> nodes) {
    for (Node node : List.copyOf(nodes.nodes())) {
      if (!(node instanceof Node.Block(ConfigResource address))
          || !address.name().isManaged()
          || (phase.configuration().resource(address) instanceof Resource block
              && block.providerKey() == null)) {
        continue;
      }
      for (ProviderAddress provider :
          draft.moves.at(address).stream()
              .map(placed -> placed.object().provider().configuration())
              .distinct()
              .toList()) {
        if (phase.configuration().provider(provider) == null
            && (provider.alias() != null || !provider.module().isRoot())) {
          if (phase.configuration().resource(address) != null) {
            continue;
          }
          phase
              .diagnostics()
              .error(
                  "Provider configuration is gone",
                  "%s is still in the state, and belongs to %s. Put that provider block back until the object has been destroyed."
                      .formatted(address, provider),
                  null);
        }
        Node setup = new Node.ProviderSetup(provider);
        nodes.require(node, setup);
        for (Node needed : phase.graph().closure(List.of(setup))) {
          phase.graph().edges(needed).forEach(edge -> nodes.require(needed, edge.target()));
        }
      }
    }
  }

  private Plan gather(Instant timestamp) {
    ModuleConfig root = phase.configuration().root();
    Map<String, Value> variables = new HashMap<>();
    List<String> applyTime = new ArrayList<>();
    root.variables()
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
    Map<String, OutputValue> priorOutputs = priorOutputs();
    NameMap<OutputChange> outputs =
        RootOutputs.changes(
            phase,
            request.mode() == PlanMode.DESTROY ? priorOutputs : request.state().outputs(),
            request.mode(),
            request.targets().isEmpty());
    List<ResourceChange> changes = sorted(draft.changes);
    List<CheckResult> checks = phase.checks().results();

    return new Plan(
        request.mode(),
        timestamp,
        NameMap.copyOf(variables),
        applyTime,
        request.targets(),
        State.of(draft.prior, priorOutputs, checks),
        changes,
        request.mode() == PlanMode.DESTROY ? List.of() : sorted(draft.drift),
        outputs,
        Relevance.of(phase, changed(changes), outputs),
        checks,
        request.targets().isEmpty()
            && deferrals.list().isEmpty()
            && !phase.diagnostics().hasErrors(),
        phase.diagnostics().hasErrors(),
        deferrals.list(),
        Backgrounds.of(draft));
  }

  /** A destroy also drops data sources, though its plan does not list them. */
  private Stream<ObjectAddress> changed(List<ResourceChange> changes) {
    return Stream.concat(
        changes.stream()
            .filter(change -> change.action() != Action.NO_OP)
            .map(ResourceChange::address),
        request.mode() == PlanMode.DESTROY
            ? draft.prior.keySet().stream()
                .filter(address ->
                    !address.instance().name().isManaged()
                        && draft.selection.includes(address.instance()))
                .sorted()
            : Stream.empty());
  }

  /** A destroy shows the outputs as a refresh leaves them, though it needs none of them. */
  private Map<String, OutputValue> priorOutputs() {
    Map<String, OutputValue> stored = request.state().outputs();
    if (request.mode() != PlanMode.DESTROY) {
      return RootOutputs.evaluated(phase, stored);
    }
    boolean refreshed =
        request.refresh()
            && request.targets().isEmpty()
            && !(request.state().objects().isEmpty() && stored.isEmpty())
            && !phase.configuration().root().outputs().isEmpty()
            && !phase.diagnostics().hasErrors();
    return refreshed
        ? RootOutputs.refreshed(
            phase, State.of(draft.prior, stored, List.of()), request.variables())
        : stored;
  }

  private static List<ResourceChange> sorted(Map<ObjectAddress, ResourceChange> changes) {
    return changes.values().stream().sorted(Comparator.comparing(ResourceChange::address)).toList();
  }
}
