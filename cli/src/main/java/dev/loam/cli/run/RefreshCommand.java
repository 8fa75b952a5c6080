package dev.loam.cli.run;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.DisplayFlags;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.plan.PlanMode;
import dev.loam.run.project.Project;
import dev.loam.run.root.Applying;
import dev.loam.run.root.Planning;
import dev.loam.views.run.RunView;

/** {@code loam refresh} */
public final class RefreshCommand implements Command {
  @Override
  public Usage usage() {
    return Usage.of(
            "Update the state to match the real objects, without asking. \"loam apply"
                + " -refresh-only\" shows the changes first.")
        .with(Flags.RUN)
        .with(DisplayFlags.PROGRESS)
        .accepting(Flags.PLANNING);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    RunView view = context.startView(arguments);
    if (arguments.has(Flags.INVOKE)) {
      throw new DiagnosticException(
          "refresh runs no actions", "Use \"loam apply -invoke=ADDRESS\".");
    }
    Project project = context.project(arguments);
    Planning planning =
        Planning.make(
            context,
            project,
            Targets.options(context, arguments.without(Flags.PLANNING), PlanMode.REFRESH_ONLY),
            view,
            true);
    view.diagnostics(project.diagnostics().list());
    if (project.diagnostics().hasErrors()) {
      return 1;
    }
    Applying applying = new Applying(project, view);
    if (!applying.apply(planning.approved(project).with(planning.plan().withoutUnknownOutputs()))) {
      view.unfinished(applying.account(), false);
      return 1;
    }
    view.outputs(applying.results().getLast().state().outputs());
    return 0;
  }
}
