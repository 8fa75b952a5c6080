package dev.loam.engine.task;

/**
 * Ends the work on a node that cannot be planned yet, in a run that may leave it for a later round.
 */
public final class Postponed extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The reason is a clause that says what is not known. */
  public Postponed(String reason) {
    super(reason, null, false, false);
  }
}
