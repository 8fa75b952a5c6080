package dev.loam.engine;

import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Configuration;
import dev.loam.config.variables.InputValue;
import dev.loam.engine.apply.Applied;
import dev.loam.engine.apply.Applier;
import dev.loam.engine.eval.Constants;
import dev.loam.engine.eval.ModuleScope;
import dev.loam.engine.eval.Phase;
import dev.loam.engine.eval.ProviderPool;
import dev.loam.engine.eval.Recall;
import dev.loam.engine.eval.Run;
import dev.loam.engine.eval.Services;
import dev.loam.engine.eval.Stage;
import dev.loam.engine.plan.PlanRequest;
import dev.loam.engine.plan.Planner;
import dev.loam.engine.validate.Validator;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.state.Recorder;
import dev.loam.model.state.State;
import dev.loam.values.NameMap;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/**
 * Validates, plans and applies one configuration. Warnings and the errors of a walk go to the
 * diagnostics; an error that leaves no result at all is thrown.
 */
public final class Engine implements AutoCloseable {
  /** A plan, with the root module's values as the plan sees them. */
  public record Planned(Plan plan, ModuleScope scope) {}

  private final Run run;
  private final List<ProviderPool> pools = new ArrayList<>();

  public Engine(Configuration configuration, Services services, Diagnostics diagnostics) {
    run =
        new Run(
            configuration,
            ReferenceGraph.build(configuration, diagnostics),
            services,
            diagnostics,
            new Constants());
  }

  public ReferenceGraph graph() {
    return run.graph();
  }

  public void validate() {
    try (ProviderPool providers = pool()) {
      Validator.validate(run, providers);
    }
  }

  /** A plan that is marked as errored holds what could be planned. */
  public Planned plan(PlanRequest request) {
    Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    Stage stage =
        switch (request.mode()) {
          case NORMAL -> Stage.PLAN;
          case REFRESH_ONLY -> Stage.REFRESH;
          case DESTROY -> Stage.RECALL;
        };
    try (ProviderPool providers = pool();
        Phase phase = new Phase(run, providers, stage, false, now)) {
      Validator.validate(run, providers);
      run.diagnostics().throwIfErrors();
      return new Planned(
          new Planner(phase, request).plan(now), new ModuleScope(phase, phase.root()));
    }
  }

  /** {@code given} supplies the ephemeral variables, which a plan does not keep. */
  public Applied apply(Plan plan, NameMap<InputValue> given, Recorder recorder) {
    if (plan.errored()) {
      throw new DiagnosticException(
          "Cannot apply an incomplete plan", "Planning failed, so this plan is only for reading.");
    }
    PlanInputs.requireSame(plan, given);
    NameMap<InputValue> variables = PlanInputs.of(plan, given);
    Stage stage = plan.mode() == PlanMode.NORMAL ? Stage.APPLY : Stage.RECALL;
    try (ProviderPool providers = pool();
        Phase phase = new Phase(run, providers, stage, true, plan.timestamp())) {
      return new Applier(phase, plan, variables, recorder).apply();
    }
  }

  /**
   * The root module's values as the state has them, without configuring any provider. What fails is
   * unknown.
   */
  public ModuleScope recall(State state, NameMap<InputValue> variables) {
    return Recall.all(run, pool(), state, variables);
  }

  private ProviderPool pool() {
    ProviderPool providers = new ProviderPool(run.services());
    pools.add(providers);
    return providers;
  }

  /** Ends the providers that a scope started for its functions. */
  @Override
  public void close() {
    pools.forEach(ProviderPool::close);
  }
}
