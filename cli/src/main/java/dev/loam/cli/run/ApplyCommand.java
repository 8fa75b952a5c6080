package dev.loam.cli.run;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.cli.project.Project;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.plan.PlanMode;
import dev.loam.views.run.RunView;
import org.jspecify.annotations.Nullable;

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
                .with(Convergence.CONVERGE);
    return usage.with(Retries.RETRY, Retries.WAIT, Report.REPORT).with(Planning.FLAGS);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    RunView view = context.startView(arguments);
    Project project = new Project(context, arguments);
    PlanMode mode = destroy ? PlanMode.DESTROY : Planning.mode(arguments);
    Applying applying = new Applying(project, view);
    Retries retries = new Retries(context, arguments, project, view, applying);
    Report report = new Report(context, project, arguments.text(Report.REPORT));
    Approved first =
        arguments.operands().isEmpty()
            ? planAndAsk(context, arguments, project, view, mode)
            : new SavedPlanRun(context, arguments, project, view).open();
    if (first == null) {
      return 1;
    }
    boolean succeeded =
        applyRounds(first, retries, new Approval(context, arguments, project, view));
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
    return 0;
  }

  private static @Nullable Approved planAndAsk(
      Context context, Arguments arguments, Project project, RunView view, PlanMode mode) {
    if (arguments.isOn(Flags.JSON) && !arguments.isOn(Flags.AUTO_APPROVE)) {
      throw new DiagnosticException(
          "-json cannot ask for approval", "Add -auto-approve, or apply a saved plan.");
    }
    Planning planning = Planning.make(context, arguments, project, view, mode, true);
    return new Approval(context, arguments, project, view)
            .isGiven(planning.plan(), project.diagnostics())
        ? planning.approved(project)
        : null;
  }

  /** A saved plan is one round, whatever it deferred. */
  private static boolean applyRounds(Approved first, Retries retries, Approval approval) {
    Convergence convergence =
        new Convergence(approval.arguments(), approval.project(), approval.view());
    for (Approved round = first; retries.apply(round); ) {
      if (round.plan().deferred().isEmpty() || !approval.arguments().operands().isEmpty()) {
        return true;
      }
      Diagnostics found = new Diagnostics();
      try {
        round = round.with(convergence.next(round, found));
        if (!approval.isGiven(round.plan(), found)) {
          return false;
        }
      } catch (DiagnosticException e) {
        approval.view().diagnostics(e.diagnostics());
        return false;
      }
    }
    return false;
  }
}
