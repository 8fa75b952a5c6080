package dev.loam.run.root;

import dev.loam.config.tree.Configuration;
import dev.loam.config.variables.InputValue;
import dev.loam.engine.order.Portion;
import dev.loam.engine.plan.Deferring;
import dev.loam.engine.plan.PlanRequest;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.event.Listener;
import dev.loam.model.plan.Plan;
import dev.loam.run.project.Project;
import dev.loam.storage.session.StateSession;
import dev.loam.values.NameMap;
import java.util.List;

/** A plan that may be applied, with all that applying it and planning again need. */
public record Approved(
    Configuration configuration,
    Plan plan,
    NameMap<InputValue> inputs,
    StateSession session,
    Portion portion) {
  public Approved(
      Configuration configuration, Plan plan, NameMap<InputValue> inputs, StateSession session) {
    this(configuration, plan, inputs, session, Portion.WHOLE);
  }

  public Approved with(Plan next) {
    return new Approved(configuration, next, inputs, session);
  }

  /** Plans afresh from the state as it is now, with the same mode, targets and variables. */
  Plan planAgain(
      Project project,
      Listener listener,
      boolean refresh,
      List<InstanceAddress> replace,
      Deferring deferring,
      Diagnostics found) {
    Plan next =
        project
            .engine(configuration, listener, found)
            .plan(
                new PlanRequest(
                    plan.mode(),
                    session.state(),
                    inputs,
                    refresh,
                    plan.targets(),
                    replace,
                    null,
                    deferring,
                    true))
            .plan();
    return Explainable.fully(
        project,
        configuration,
        session,
        Explainable.made(project, configuration, session, next, found));
  }
}
