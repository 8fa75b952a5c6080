package dev.loam.cli.run;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.context.Prompts;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.cli.project.Project;
import dev.loam.cli.project.Workspaces;
import dev.loam.engine.apply.Applied;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.state.CheckResult;
import dev.loam.storage.store.Backend;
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
                .with(Flags.PLANNING);
    return usage.with(Flags.RUN);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    RunView view = context.startView(arguments);
    Project project = new Project(context, arguments);
    PlanMode mode = destroy ? PlanMode.DESTROY : Planning.mode(arguments);
    Applied applied =
        arguments.operands().isEmpty()
            ? planAndApply(context, arguments, project, view, mode)
            : new SavedPlanRun(context, arguments, project, view).apply();
    if (applied == null) {
      return 1;
    }
    view.applied(applied.account(), mode == PlanMode.DESTROY);
    if (mode != PlanMode.DESTROY) {
      view.outputs(applied.state().outputs());
    }
    return 0;
  }

  private static @Nullable Applied planAndApply(
      Context context, Arguments arguments, Project project, RunView view, PlanMode mode) {
    boolean approved = arguments.isOn(Flags.AUTO_APPROVE);
    if (arguments.isOn(Flags.JSON) && !approved) {
      throw new DiagnosticException(
          "-json cannot ask for approval", "Add -auto-approve, or apply a saved plan.");
    }
    Planning planning = Planning.make(context, arguments, project, view, mode, true);
    Plan plan = planning.plan();
    view.plan(plan, project.providers());
    boolean asks = !approved && plan.applyable();
    // Check blocks are looked at again after the changes, so their warnings matter now only to
    // someone who decides.
    view.diagnostics(
        project.diagnostics().list().stream()
            .filter(diagnostic -> asks || plan.errored() || !isAboutCheck(plan, diagnostic))
            .toList());
    if (project.diagnostics().hasErrors()) {
      return null;
    }
    if (asks && !confirm(context, mode)) {
      context
          .terminal()
          .println(mode == PlanMode.DESTROY ? "Destroy cancelled." : "Apply cancelled.");
      return null;
    }
    return new Applying(context, project, view, planning.session())
        .apply(project.configuration(), plan, planning.inputs());
  }

  private static boolean isAboutCheck(Plan plan, Diagnostic diagnostic) {
    return plan.mode() == PlanMode.NORMAL
        && plan.checks().stream()
            .filter(result -> result.kind() == CheckResult.Kind.CHECK)
            .anyMatch(result ->
                result.instances().stream()
                    .anyMatch(instance -> result.address(instance).equals(diagnostic.address())));
  }

  private static boolean confirm(Context context, PlanMode mode) {
    String workspace = Workspaces.selected(context);
    String where =
        workspace.equals(Backend.DEFAULT_WORKSPACE) ? "?" : " in workspace \"" + workspace + "\"?";
    return switch (mode) {
      case NORMAL ->
          Prompts.confirm(
              context,
              "Do you want to perform these actions" + where,
              "loam will make the changes shown above.");
      case DESTROY ->
          Prompts.confirm(
              context,
              "Do you really want to destroy all resources" + where,
              "loam will destroy the objects shown above. This cannot be undone.");
      case REFRESH_ONLY ->
          Prompts.confirm(
              context,
              "Do you want to record these changes" + where,
              "loam will update the state, and leave the real objects alone.");
    };
  }
}
