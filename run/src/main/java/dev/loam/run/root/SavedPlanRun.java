package dev.loam.run.root;

import static java.util.Objects.requireNonNull;

import dev.loam.config.tree.Configuration;
import dev.loam.config.variables.InputValue;
import dev.loam.engine.PlanInputs;
import dev.loam.hcl.eval.TypeConstraint;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.install.lock.LockFile;
import dev.loam.model.event.RunObserver;
import dev.loam.model.plan.Plan;
import dev.loam.model.run.UnfinishedCreates;
import dev.loam.model.state.Attempt;
import dev.loam.run.project.BackendChoice;
import dev.loam.run.project.Project;
import dev.loam.run.project.RootContext;
import dev.loam.run.project.StateAccess;
import dev.loam.run.project.Workspaces;
import dev.loam.storage.format.SavedPlan;
import dev.loam.storage.session.StateSession;
import dev.loam.storage.store.Backend;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import java.util.Set;
import java.util.stream.Collectors;

/** Opens a plan from a file for applying, if nothing that it was made from has changed. */
public record SavedPlanRun(RootContext context, Project project, RunObserver view) {
  public Approved open(SavedPlan saved) {
    return open(saved, StateStamp.of(saved));
  }

  /** {@code expected} is the state that the plan was made from, or that a pass of it left. */
  public Approved open(SavedPlan saved, StateStamp expected) {
    if (!saved.lockFile().equals(project.lock().blocks())) {
      throw refusal("The providers in " + LockFile.NAME + " have changed since it was made.");
    }
    if (!saved.workspace().equals(Workspaces.selected(context))) {
      throw refusal(
          "It was made in workspace \"" + saved.workspace() + "\", and another is selected now.");
    }
    Configuration configuration = project.configuration(saved);
    NameMap<InputValue> inputs = project.variables().inputs(configuration.root(), false);
    inputs.forEach((name, input) -> {
      if (project.variables().isExplicit(name)
          && saved.plan().variables().get(name) instanceof Value planned
          && !sameOnceConverted(configuration, name, planned, input.value())) {
        throw refusal(
            "var."
                + name
                + " is set "
                + input.origin()
                + " to another value than the plan was made with.");
      }
    });
    StateAccess state = project.state();
    Backend backend =
        state.withStateFiles(
            state.backend(new BackendChoice(saved.backendType(), saved.backendSettings())));
    StateSession session = state.lock(backend, saved.workspace(), "OperationTypeApply", true);
    if (!expected.equals(StateStamp.of(session.snapshot()))) {
      throw new DiagnosticException(
          "Saved plan is stale", "The state has changed since this plan was made. Plan again.");
    }
    Set<String> approved =
        saved.plan().unsettled().stream().map(Attempt::id).collect(Collectors.toSet());
    Plan plan = saved.plan().withUnsettled(session.unsettled());
    project.diagnostics().addAll(UnfinishedCreates.warning(plan));
    if (!plan.unsettled().stream().map(Attempt::id).allMatch(approved::contains)) {
      view.diagnostics(project.diagnostics().list());
      throw new DiagnosticException(
          "Saved plan is stale",
          "A create or an action was left unfinished since this plan was made. Plan again.");
    }
    view.diagnostics(project.diagnostics().list());
    view.savedPlan(plan);
    return new Approved(configuration, plan, PlanInputs.of(plan, inputs), session);
  }

  private static boolean sameOnceConverted(
      Configuration configuration, String name, Value planned, Value given) {
    TypeConstraint type = requireNonNull(configuration.root().variables().get(name)).type();
    try {
      return type.apply(planned).equals(type.apply(given));
    } catch (ValueException e) {
      return false;
    }
  }

  public static DiagnosticException refusal(String reason) {
    return new DiagnosticException("Cannot apply this plan", reason + " Plan again.");
  }
}
