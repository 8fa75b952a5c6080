package dev.loam.cli.run;

import dev.loam.cli.context.Context;
import dev.loam.cli.context.Prompts;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.state.CheckResult;
import dev.loam.run.project.Project;
import dev.loam.run.project.Workspaces;
import dev.loam.run.root.Approver;
import dev.loam.storage.store.Backend;
import dev.loam.views.run.RunView;

/** Shows a plan that was just made, and finds out whether it may be applied. */
record Approval(Context context, Arguments arguments, Project project, RunView view)
    implements Approver {
  @Override
  public boolean isGiven(Plan plan, Diagnostics found) {
    view.plan(plan, project.providers());
    view.replacements(new Examined(context, project, project.configuration(), plan)::replacements);
    boolean asks = !arguments.isOn(Flags.AUTO_APPROVE) && plan.applyable();
    // Check blocks are looked at again after the changes, so their warnings matter now only to
    // someone who decides.
    view.diagnostics(
        found.list().stream()
            .filter(diagnostic -> asks || plan.errored() || !isAboutCheck(plan, diagnostic))
            .toList());
    if (found.hasErrors()) {
      return false;
    }
    if (asks && !confirm(context, plan.mode())) {
      context
          .terminal()
          .println(plan.mode() == PlanMode.DESTROY ? "Destroy cancelled." : "Apply cancelled.");
      return false;
    }
    return true;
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
      case INVOKE ->
          Prompts.confirm(
              context,
              "Would you like to invoke the specified actions" + where,
              "loam will run the actions shown above. This cannot be undone.");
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
