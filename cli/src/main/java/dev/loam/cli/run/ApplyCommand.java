package dev.loam.cli.run;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.RunFlags;
import dev.loam.cli.flags.Usage;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.plan.PlanMode;
import dev.loam.run.project.Project;
import dev.loam.run.root.ApplyRetries;
import dev.loam.run.root.Applying;
import dev.loam.run.root.Approved;
import dev.loam.run.root.Convergence;
import dev.loam.run.root.PlanOptions;
import dev.loam.run.root.Planning;
import dev.loam.run.root.SavedPlanRun;
import dev.loam.storage.format.SavedPlan;
import dev.loam.views.run.RunView;
import java.util.List;

/** {@code loam apply}, and {@code loam destroy}, which is the same with {@code -destroy}. */
public final class ApplyCommand implements Command {
  private final boolean destroy;

  public ApplyCommand(boolean destroy) {
    this.destroy = destroy;
  }

  @Override
  public Usage usage() {
    Usage usage =
        destroy
            ? Usage.of(
                "Destroy every object that the state tracks, after approval.",
                Flags.AUTO_APPROVE,
                Flags.REFRESH)
            : Usage.of(
                    "Plan, ask for approval, and make the changes. Given a saved plan, make exactly"
                        + " its changes without asking.",
                    Flags.AUTO_APPROVE)
                .taking("[PLAN]", 0, 1)
                .with(Flags.PLANNING)
                .with(RunFlags.CONVERGE);
    return usage
        .with(RunFlags.PIPELINE, RunFlags.RETRY, RunFlags.RETRY_WAIT, Report.REPORT)
        .with(RunFlags.SHOWING);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    RunView view = context.startView(arguments);
    Project project = context.project(arguments);
    PlanMode mode = destroy ? PlanMode.DESTROY : RunFlags.mode(arguments);
    Applying applying = new Applying(project, view);
    ApplyRetries retries =
        new ApplyRetries(context, RunFlags.retry(arguments), project, view, applying);
    Report report = new Report(context, project, arguments.text(Report.REPORT));
    Approved first;
    boolean succeeded;
    if (arguments.operands().isEmpty()) {
      if (arguments.isOn(Flags.JSON) && !arguments.isOn(Flags.AUTO_APPROVE)) {
        throw new DiagnosticException(
            "-json cannot ask for approval", "Add -auto-approve, or apply a saved plan.");
      }
      PlanOptions options = Targets.options(context, arguments, mode);
      Planning planning = Planning.make(context, project, options, view, true);
      Approval approval = new Approval(context, arguments, project, view);
      if (!approval.isGiven(planning.plan(), project.diagnostics())) {
        return 1;
      }
      first =
          planning
              .approved(project)
              .with(report.file() == null ? planning.plan() : planning.explainable(project));
      succeeded = new Convergence(options, project, view).apply(first, retries, approval);
    } else {
      // A saved plan is one round, whatever it deferred.
      first = new SavedPlanRun(context, project, view).open(read(arguments, project));
      succeeded = retries.apply(first);
    }
    report.write(applying, succeeded);
    if (!succeeded) {
      view.unfinished(applying.account(), first.plan().mode() == PlanMode.DESTROY);
      return 1;
    }
    // As in Terraform, the summary follows the command: "apply -destroy" completes an apply.
    view.applied(applying.account(), destroy);
    if (!destroy) {
      view.outputs(applying.results().getLast().state().outputs());
    }
    if (!arguments.operands().isEmpty() && !first.plan().deferred().isEmpty()) {
      view.notice(
          "\n"
              + "This plan deferred part of the configuration. Plan again with -converge for the"
              + " next round.");
    }
    if (Applying.pipelineAdvice(applying.avoidableWaits()) instanceof String advice) {
      view.notice(advice);
    }
    return 0;
  }

  private static SavedPlan read(Arguments arguments, Project project) {
    SavedPlan saved = project.state().readPlan(arguments.operands().getFirst());
    for (Flag flag :
        List.of(
            Flags.TARGET,
            Flags.TARGET_FILE,
            Flags.EXCLUDE,
            Flags.EXCLUDE_FILE,
            Flags.REPLACE,
            Flags.INVOKE,
            RunFlags.CONVERGE)) {
      if (arguments.has(flag)) {
        project
            .diagnostics()
            .warning(flag + " has no effect here", "A saved plan is applied as it was made.", null);
      }
    }
    if (arguments.isOn(Flags.DESTROY) && saved.plan().mode() != PlanMode.DESTROY) {
      throw SavedPlanRun.refusal("-destroy was given, but it is not a plan to destroy.");
    }
    return saved;
  }
}
