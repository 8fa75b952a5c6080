package dev.loam.engine.plan;

import dev.loam.config.graph.Node;
import dev.loam.config.tree.Configuration;
import dev.loam.engine.eval.CheckLedger;
import dev.loam.engine.eval.ProviderPool;
import dev.loam.engine.eval.RootOutputs;
import dev.loam.engine.eval.Rules;
import dev.loam.engine.eval.Run;
import dev.loam.engine.move.Moves;
import dev.loam.engine.order.Agenda;
import dev.loam.engine.order.OperationGraph;
import dev.loam.engine.select.Doomed;
import dev.loam.engine.validate.Validator;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.plan.Background;
import dev.loam.model.plan.OutputChange;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.plan.Targeting;
import dev.loam.model.state.CheckResult;
import dev.loam.model.state.State;
import dev.loam.values.NameMap;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;

/**
 * Plans a destroy from the state. The configuration gives it only the providers and {@code
 * prevent_destroy}, and both see resources as the state has them.
 */
public final class DestroyPlanner implements Planner {
  private static final Rules RULES =
      new Rules(false, Rules.Unknowns.TOLERATE, Rules.Verdict.SKIP, Rules.Verdict.SKIP);

  @Override
  public Planned plan(Run run, ProviderPool providers, PlanRequest request) {
    try (Groundwork ground = new Groundwork(run, providers, request, RULES)) {
      Survey survey = new Survey(run.configuration(), ground);
      Moves moves = ground.prior.moves;
      if (request.refresh() && !request.state().isEmpty()) {
        survey.run();
        ground.pass.supervisor().reportInterruption();
        run.diagnostics().throwIfErrors();
        // As in the peers, the destroy proper starts anew from the refreshed state.
        moves = ground.prior.moveAgain(run.configuration());
        run.diagnostics().addAll(RequestChecks.movesLeftOut(moves, request.targets()));
        run.diagnostics().throwIfErrors();
      }
      SortedSet<ObjectAddress> doomed =
          Doomed.in(ground.prior.objects, request.targets(), run.configuration().dialect());
      List<ResourceChange> changes = new Teardown(run, request, ground, survey, moves).plan(doomed);
      ground.review(changes);
      NameMap<OutputChange> outputs =
          RootOutputs.deletions(ground.priorOutputs(), _ -> request.targets().isEmpty());
      Relevance relevance = new Relevance(run.configuration(), ground.pass.subjects());
      doomed.forEach(address -> relevance.changed(address.resource()));
      relevance.changed(outputs);
      Plan plan =
          ground.gather(
              new Groundwork.Findings(
                  changes,
                  List.of(),
                  outputs,
                  relevance.attributes(),
                  unchecked(run.configuration(), request.targets()),
                  List.of(),
                  !doomed.isEmpty() || !outputs.isEmpty()));
      run.diagnostics().addAll(OperationGraph.warnings(run, plan, () -> agenda(run, plan)));
      return new Planned(plan, ground.pass.frames().view(), null);
    }
  }

  /** Nothing is checked. As in Terraform, the outputs that go are listed all the same. */
  private static List<CheckResult> unchecked(Configuration configuration, Targeting targets) {
    CheckLedger checks = new CheckLedger(configuration);
    if (targets.isEmpty()) {
      for (String name : configuration.root().outputs().keySet()) {
        CheckLedger.Owner owner = CheckLedger.Owner.of(new Node.Result(ModulePath.ROOT, name));
        checks.reach(owner);
        checks.expect(owner, ModuleInstance.ROOT, InstanceKey.NONE);
      }
    }
    return checks.results();
  }

  /** No condition stands in the way of a destroy. */
  @Override
  public void validate(Run run, ProviderPool providers) {
    Validator.validate(run, providers, Rules.Verdict.PASS);
  }

  @Override
  public Agenda agenda(Run run, Plan plan) {
    return new Agenda(
        Agenda.Basis.STATE,
        Teardown.graph(run.graph()),
        Set.of(),
        Doomed.in(plan.prior().objects(), plan.targets(), run.configuration().dialect()).stream()
            .filter(address -> !address.name().isManaged())
            .toList(),
        List.of());
  }

  /** The order in which all of a state would be destroyed, for which no provider is asked. */
  public static OperationGraph outline(Run run, State state) {
    List<ResourceChange> changes =
        state.objects().entrySet().stream()
            .filter(entry -> entry.getKey().name().isManaged())
            .map(entry -> ResourceChange.bareDeletion(entry.getKey(), entry.getValue()))
            .toList();
    Plan plan =
        new Plan(
            PlanMode.DESTROY,
            Instant.EPOCH,
            NameMap.of(),
            List.of(),
            Targeting.EVERYTHING,
            state,
            changes,
            List.of(),
            List.of(),
            NameMap.of(),
            List.of(),
            List.of(),
            true,
            false,
            true,
            List.of(),
            NameMap.of(),
            Background.NONE,
            List.of());
    return new OperationGraph(run, plan, new DestroyPlanner().agenda(run, plan));
  }
}
