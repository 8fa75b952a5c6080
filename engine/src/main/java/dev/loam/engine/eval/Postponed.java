package dev.loam.engine.eval;

/**
 * Ends the work on a node that cannot be planned yet, in a run that may leave it for a later round.
 */
final class Postponed extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Postponed(String reason) {
    super(reason, null, false, false);
  }
}
