package dev.loam.cli.run;

import dev.loam.cli.context.Context;
import dev.loam.cli.project.Project;
import dev.loam.config.tree.Configuration;
import dev.loam.config.variables.InputValue;
import dev.loam.engine.apply.Applied;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
import dev.loam.storage.session.StateSession;
import dev.loam.values.NameMap;
import dev.loam.views.run.RunView;
import org.jspecify.annotations.Nullable;

/** Applies an approved plan, and saves the state however that ends. */
record Applying(Context context, Project project, RunView view, StateSession session) {
  /**
   * What the apply did, or null if it failed. Everything but the summary of a success has been
   * reported.
   */
  @Nullable Applied apply(Configuration configuration, Plan plan, NameMap<InputValue> inputs) {
    Diagnostics diagnostics = new Diagnostics();
    Applied applied =
        project.engine(configuration, view, diagnostics).apply(plan, inputs, session.record());
    try {
      session.save(applied.state());
    } catch (DiagnosticException e) {
      diagnostics.addAll(e.diagnostics());
    }
    view.diagnostics(diagnostics.list());
    if (!diagnostics.hasErrors()) {
      return applied;
    }
    view.unfinished(applied.account(), plan.mode() == PlanMode.DESTROY);
    return null;
  }
}
