package dev.loam.run.root;

import dev.loam.config.tree.Configuration;
import dev.loam.config.variables.InputValue;
import dev.loam.engine.Engine;
import dev.loam.engine.plan.Deferring;
import dev.loam.engine.plan.PlanRequest;
import dev.loam.engine.plan.Planned;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Phrase;
import dev.loam.model.event.Listener;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.run.UnfinishedCreates;
import dev.loam.model.state.Snapshot;
import dev.loam.run.project.BackendChoice;
import dev.loam.run.project.Project;
import dev.loam.run.project.RootContext;
import dev.loam.run.project.Workspaces;
import dev.loam.storage.format.SavedPlan;
import dev.loam.storage.session.StateSession;
import dev.loam.values.NameMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A plan that was just made, with the state that stays locked for applying it.
 *
 * @param generated the text for the file of generated configuration
 */
public record Planning(
    Plan plan, @Nullable String generated, StateSession session, NameMap<InputValue> inputs) {
  public static Planning make(
      RootContext context, Project project, PlanOptions options, Listener view, boolean applying) {
    PlanMode mode = options.mode();
    project.plugins().warm();
    Configuration configuration = project.configuration();
    if (configuration.files().isEmpty() && (mode == PlanMode.NORMAL || mode == PlanMode.INVOKE)) {
      throw new DiagnosticException(
          Phrase.NO_CONFIGURATION.toString(),
          "There is no .tf file in "
              + context.workingDirectory()
              + ". If you mean to destroy everything, run \"loam destroy\".");
    }
    Engine engine = project.engine(configuration, view, project.diagnostics());
    StateSession session =
        project.state().lock(applying ? "OperationTypeApply" : "OperationTypePlan", applying);
    NameMap<InputValue> inputs = project.variables().inputs(configuration.root(), true);
    Planning planning =
        of(
            project,
            engine,
            options,
            options.converge() ? Deferring.AS_NEEDED : Deferring.NEVER,
            session,
            inputs);
    if (Convergence.isStuck(planning.plan())) {
      project.diagnostics().add(Convergence.stuck(planning.plan()));
      throw new DiagnosticException(project.diagnostics().list());
    }
    return planning;
  }

  /** Plans from a state that is open already. The engine reports to the project's diagnostics. */
  public static Planning of(
      Project project,
      Engine engine,
      PlanOptions options,
      Deferring deferring,
      StateSession session,
      NameMap<InputValue> inputs) {
    try {
      Planned planned =
          engine.plan(
              new PlanRequest(
                  options.mode(),
                  session.state(),
                  inputs,
                  options.refresh(),
                  options.targets(),
                  options.replace(),
                  options.generate(),
                  deferring,
                  true));
      Plan plan =
          Explainable.made(
              project, project.configuration(), session, planned.plan(), project.diagnostics());
      project.diagnostics().addAll(UnfinishedCreates.warning(plan));
      return new Planning(plan, planned.generated(), session, inputs);
    } catch (DiagnosticException e) {
      project.diagnostics().addAll(e.diagnostics());
      project.diagnostics().addAll(UnfinishedCreates.warning(session.unsettled(), session.state()));
      throw new DiagnosticException(project.diagnostics().list());
    }
  }

  /** The plan, with the evidence for explaining any of its changes. */
  public Plan explainable(Project project) {
    return Explainable.fully(project, project.configuration(), session, plan);
  }

  public Approved approved(Project project) {
    return new Approved(project.configuration(), plan, inputs, session);
  }

  public SavedPlan saved(RootContext context, Project project) {
    Snapshot base = session.snapshot();
    Map<String, String> directories = new HashMap<>();
    project
        .configuration()
        .modules()
        .forEach((path, module) -> directories.put(path.toString(), module.directory()));
    BackendChoice backend = project.state().choice();
    return new SavedPlan(
        explainable(project),
        base == null ? "" : base.lineage(),
        base == null ? 0 : base.serial(),
        Workspaces.selected(context),
        backend.type(),
        backend.settings(),
        project.configuration().files(),
        NameMap.copyOf(directories),
        project.lock().defaultRegistry(),
        project.loading().dialect(),
        project.lock().blocks());
  }
}
