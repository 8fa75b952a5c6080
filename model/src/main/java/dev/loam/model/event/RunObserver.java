package dev.loam.model.event;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.plan.Plan;
import java.util.List;

/** All that a run of one root tells while it goes on. */
public interface RunObserver extends Listener {
  void diagnostics(List<Diagnostic> diagnostics);

  /**
   * A plan that is about to be applied without being shown, since people have approved it already.
   */
  void savedPlan(Plan plan);

  /** A remark of loam's own, such as that a journal was recovered or a stop was requested. */
  void notice(String message);
}
