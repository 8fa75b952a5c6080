package dev.loam.engine;

import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Configuration;
import dev.loam.config.variables.InputValue;
import dev.loam.engine.apply.Applied;
import dev.loam.engine.apply.Applier;
import dev.loam.engine.eval.Constants;
import dev.loam.engine.eval.ModuleScope;
import dev.loam.engine.eval.ProviderPool;
import dev.loam.engine.eval.Recall;
import dev.loam.engine.eval.Run;
import dev.loam.engine.eval.Services;
import dev.loam.engine.order.Agenda;
import dev.loam.engine.order.OperationGraph;
import dev.loam.engine.order.Portion;
import dev.loam.engine.plan.DestroyPlanner;
import dev.loam.engine.plan.OrphanSearch;
import dev.loam.engine.plan.PlanRequest;
import dev.loam.engine.plan.Planned;
import dev.loam.engine.plan.Planner;
import dev.loam.engine.plan.QueryPlanner;
import dev.loam.engine.validate.Validator;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.event.QueryEvent;
import dev.loam.model.plan.Plan;
import dev.loam.model.state.Recorder;
import dev.loam.model.state.Sighting;
import dev.loam.model.state.State;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Validates, plans and applies one configuration. Warnings and the errors of a walk go to the
 * diagnostics; an error that leaves no result at all is thrown.
 */
public final class Engine implements AutoCloseable {
  private final Run run;
  private final List<ProviderPool> pools = new ArrayList<>();

  public Engine(Configuration configuration, Services services, Diagnostics diagnostics) {
    run =
        new Run(
            configuration,
            ReferenceGraph.build(configuration, diagnostics)
                .createdFirst(services.upstreams().createdFirst()),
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
    return plan(Planner.of(request.mode()), request);
  }

  Planned plan(Planner planner, PlanRequest request) {
    try (ProviderPool providers = pool()) {
      planner.validate(run, providers);
      run.diagnostics().throwIfErrors();
      return planner.plan(run, providers, request);
    }
  }

  /** Runs the list blocks. The listener hears from many threads. */
  public void query(
      State state,
      NameMap<InputValue> variables,
      boolean generating,
      Consumer<QueryEvent> listener) {
    try (ProviderPool providers = pool()) {
      Validator.validate(run, providers);
      run.diagnostics().throwIfErrors();
      QueryPlanner.query(run, providers, state, variables, generating, listener);
    }
  }

  /** The objects of a resource's type that the state lacks, the likeliest first. */
  public List<Sighting> find(
      State state,
      NameMap<InputValue> variables,
      InstanceAddress address,
      List<NameMap<Value>> sent) {
    try (ProviderPool providers = pool()) {
      Validator.validate(run, providers);
      run.diagnostics().throwIfErrors();
      return OrphanSearch.find(run, providers, state, variables, address, sent);
    }
  }

  /** {@code given} supplies the ephemeral variables, which a plan does not keep. */
  public Applied apply(Plan plan, NameMap<InputValue> given, Recorder recorder) {
    return apply(plan, given, recorder, Portion.WHOLE, State.EMPTY);
  }

  /** Applies a part of the plan. {@code stored} is the state as it is now. */
  public Applied apply(
      Plan plan, NameMap<InputValue> given, Recorder recorder, Portion portion, State stored) {
    if (plan.errored()) {
      throw new DiagnosticException(
          "Cannot apply an incomplete plan", "Planning failed, so this plan is only for reading.");
    }
    PlanInputs.requireSame(plan, given);
    try (ProviderPool providers = pool()) {
      return Applier.apply(
          run,
          providers,
          plan,
          agenda(plan),
          PlanInputs.with(PlanInputs.of(plan, given), portion.variables()),
          recorder,
          portion,
          stored);
    }
  }

  /** The steps that applying the plan would take. */
  public OperationGraph operations(Plan plan) {
    return new OperationGraph(run, plan, agenda(plan));
  }

  /** The steps that destroying all of a state would take. */
  public OperationGraph destruction(State state) {
    return DestroyPlanner.outline(run, state);
  }

  private Agenda agenda(Plan plan) {
    return Planner.of(plan.mode()).agenda(run, plan);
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
