package dev.loam.engine.plan;

import dev.loam.config.graph.Edge;
import dev.loam.config.graph.Node;
import dev.loam.config.tree.Dialect;
import dev.loam.engine.eval.Member;
import dev.loam.engine.eval.PreventDestroy;
import dev.loam.engine.eval.ProviderPool;
import dev.loam.engine.eval.Rules;
import dev.loam.engine.eval.Run;
import dev.loam.engine.eval.Subject;
import dev.loam.engine.object.LiveObject;
import dev.loam.engine.order.Agenda;
import dev.loam.engine.order.OperationGraph;
import dev.loam.engine.select.DeferredNodes;
import dev.loam.engine.select.LateOutputs;
import dev.loam.engine.select.Selection;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Deferral;
import dev.loam.model.plan.Importing;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.ResourceChange;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans the changes that make the objects match the configuration. */
final class ChangePlanner implements Planner {
  /**
   * A change waits with its actions. That is found out only after it, so the plan is then made
   * again.
   */
  @Override
  public Planned plan(Run run, ProviderPool providers, PlanRequest request) {
    List<Deferral> kept = new ArrayList<>(request.deferring().kept());
    while (true) {
      if (attempt(
              run,
              providers,
              request.with(new Deferring(request.deferring().allowed(), List.copyOf(kept))),
              kept)
          instanceof Planned planned) {
        return planned;
      }
    }
  }

  /** Null if it added to what must be deferred from the start. */
  private @Nullable Planned attempt(
      Run run, ProviderPool providers, PlanRequest request, List<Deferral> kept) {
    Rules rules =
        new Rules(
            false,
            request.deferring().allowed() ? Rules.Unknowns.POSTPONE : Rules.Unknowns.REFUSE,
            Rules.Verdict.FAIL,
            Rules.Verdict.WARN);
    try (Groundwork ground = new Groundwork(run, providers, request, rules)) {
      PlannedChanges changes = new PlannedChanges();
      InstancePlanner instances = ground.instancePlanner(changes);
      Generation generation =
          new Generation(
              request.generatedFile(),
              run.configuration().dialect(),
              ground.pass.subjects(),
              ground.pass.members(),
              ground.refresher,
              ground.pass.supervisor());
      ActionPlanner actions = ground.actionPlanner();
      Deferrals deferrals =
          new Deferrals(run.configuration(), request.deferring(), ground.prior, changes);
      Blocks blocks =
          new Blocks(
              ground,
              deferrals,
              actions,
              new ImportRequests(
                  run.configuration(), run.services().providers(), ground.pass.evaluation()),
              generation,
              instances,
              new DeletionPlanner(ground.prior.moves, ground.pass.frames(), changes),
              ground.readPlanner(changes),
              ground.preventDestroy());
      Map<Node, Node> unfinished =
          ground.walkRefreshing(
              ground.selection.nodes(),
              node ->
                  deferrals.attempt(
                      node,
                      () ->
                          node instanceof Node.Triggering(ConfigResource address)
                              ? ground.pass.inEachFrame(
                                  node, frame -> actions.trigger(address, frame, changes))
                              : ground.pass.run(node, blocks::plan)));
      if (!run.diagnostics().hasErrors()
          && kept.addAll(deferrals.withoutTheirActions(unfinished))) {
        return null;
      }
      List<Deferral> deferred = deferrals.settle(unfinished, run.diagnostics());
      String generated = generation.finish(instances, ground::perform);
      List<ResourceChange> sorted = changes.sorted();
      ground.review(sorted);
      Plan plan =
          ground.gather(ground.findings(sorted, deferred)).withInvocations(actions.sorted());
      run.diagnostics().addAll(OperationGraph.warnings(run, plan, () -> agenda(run, plan)));
      return new Planned(plan, ground.pass.frames().view(), generated);
    }
  }

  /** What an import's arguments refer to was needed only to plan it. */
  @Override
  public Agenda agenda(Run run, Plan plan) {
    Selection selection =
        new Selection(run.configuration(), run.graph(), plan.prior().objects(), plan.targets());
    Set<Node> nodes = new LinkedHashSet<>(selection.nodes());
    // They may have been brought in by a target that has neither a block nor, by now, an object.
    plan.outputs().keySet().stream()
        .map(name -> new Node.Result(ModulePath.ROOT, name))
        .forEach(nodes::add);
    List<String> late = List.of();
    if (plan.targets().isPartial()) {
      // In an apply, a block that is gone no longer keeps out the outputs that read its module.
      Selection configured =
          new Selection(run.configuration(), run.graph(), Map.of(), plan.targets());
      if (plan.targets().excluding() || run.configuration().dialect() == Dialect.OPENTOFU) {
        late =
            LateOutputs.of(run.configuration(), configured, plan)
                .filter(selection::readsOthers)
                .map(Node.Result::name)
                .toList();
      } else {
        nodes.addAll(configured.nodes());
      }
    }
    nodes.retainAll(run.graph().nodes());
    nodes.removeAll(DeferredNodes.of(run.graph(), plan.deferred()));
    return new Agenda(
        Agenda.Basis.CONFIGURATION,
        run.graph().without((_, edge) -> edge.kind() == Edge.Kind.IMPORT),
        nodes,
        List.of(),
        late);
  }

  private record Blocks(
      Groundwork ground,
      Deferrals deferrals,
      ActionPlanner actions,
      ImportRequests imports,
      Generation generation,
      InstancePlanner instances,
      DeletionPlanner deletions,
      ReadPlanner reads,
      PreventDestroy protection) {

    boolean plan(ConfigResource address) {
      if (address.name().mode() == ResourceMode.ACTION) {
        return ground.perform(actions.declare(address));
      }
      Rosters.Roster roster = ground.rosters.of(address);
      // A condition may name its own resource, which has all of its instances by then.
      roster.seats().forEach(seat -> seat.member().publishUnknown());
      if (!address.name().isManaged()) {
        return deferrals.perform(address, reads.steps(address, roster), ground::perform);
      }
      Map<InstanceAddress, ImportRequests.Request> requests =
          ground.selection.expands(address)
              ? imports.of(address, ground.pass.frames().root())
              : Map.of();
      List<InstanceStep> steps =
          roster.steps(
              seat -> configured(seat, requests.get(seat.member().address().instance())),
              this::unclaimed);
      Map<InstanceAddress, ImportRequests.Request> unmatched = new LinkedHashMap<>(requests);
      roster.seats().forEach(seat -> unmatched.remove(seat.member().address().instance()));
      roster.strays().stream()
          .map(Rosters.Stray::subject)
          .filter(generation::passesOver)
          .forEach(stray -> unmatched.remove(stray.address().instance()));
      unmatched.forEach((instance, request) -> {
        if (ground.selection.includes(instance)) {
          steps.add(generation.step(instance, request));
        }
      });
      return deferrals.perform(address, steps, ground::perform);
    }

    /** An import is carried out only if the state has no object for the instance. */
    private void configured(Rosters.Seat seat, ImportRequests.@Nullable Request request) {
      Member member = seat.member();
      Importing importing = seat.stored() == null && request != null ? request.importing() : null;
      LiveObject prior = ground.refresher.find(member.subject(), seat.stored(), importing);
      ResourceChange change = instances.plan(member, seat.stored(), prior, importing);
      protection.check(member.subject(), change.action());
      member.checkPostconditions(change.after());
    }

    private void unclaimed(Rosters.Stray stray) {
      Subject subject = stray.subject();
      if (ground.removals.forgets(subject.address().resource().config())) {
        deletions.forget(stray, ground.refresher.upgrade(subject, stray.stored()));
        return;
      }
      LiveObject prior = ground.refresher.refresh(subject, stray.stored());
      if (prior.exists()) {
        deletions.delete(stray, prior, deletions.reason(stray));
        protection.check(subject, Action.DELETE);
      } else if (!subject.address().isCurrent()) {
        deletions.alreadyGone(stray, prior);
      }
    }
  }
}
