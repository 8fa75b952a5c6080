package dev.loam.engine.task;

import dev.loam.model.plan.Deferral;

/**
 * Ends the work on a node that cannot be planned yet, in a run that may leave it for a later round.
 */
public final class Postponed extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Deferral.Cause why;

  /** The reason is a clause that says what is not known. */
  public Postponed(Deferral.Cause why, String reason) {
    super(reason, null, false, false);
    this.why = why;
  }

  public Deferral.Cause why() {
    return why;
  }
}
