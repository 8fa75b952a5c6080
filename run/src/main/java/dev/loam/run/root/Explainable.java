package dev.loam.run.root;

import dev.loam.config.tree.Configuration;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
import dev.loam.run.project.Project;
import dev.loam.storage.session.StateSession;

/**
 * Gives a plan what its explanations need. The evidence may take a request, so that is left until
 * one is wanted.
 */
public final class Explainable {
  private Explainable() {}

  /** For a plan that was just made. Its replacements are always explained. */
  static Plan made(
      Project project,
      Configuration configuration,
      StateSession session,
      Plan plan,
      Diagnostics found) {
    Plan told =
        plan.withBackground(
                plan.background()
                    .with(
                        found.list().stream()
                            .map(each ->
                                each.address() == null
                                    ? each.reworded(project.secrets()::maskCredentials)
                                    : each)
                            .toList()))
            .withUnsettled(session.unsettled());
    return plan.changes().stream().anyMatch(change -> change.action().isReplace())
        ? fully(project, configuration, session, told)
        : told;
  }

  /**
   * For a plan of which any change may be asked about. The session must not have applied it yet.
   */
  public static Plan fully(
      Project project, Configuration configuration, StateSession session, Plan plan) {
    return plan.mode() != PlanMode.DESTROY && Plan.changesAnything(plan.changes(), plan.outputs())
        ? plan.withBackground(
            plan.background().with(project.footing(configuration), session.baseline()))
        : plan;
  }
}
