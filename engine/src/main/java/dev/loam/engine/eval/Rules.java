package dev.loam.engine.eval;

/**
 * How one pass over the configuration treats what it finds.
 *
 * @param applying whether functions such as {@code timestamp} have their values
 * @param unknownInstances what comes of a {@code count} or {@code for_each} that is not known
 * @param conditions what comes of a false precondition or postcondition
 * @param outputs the same, for an output's precondition
 * @param assertions what comes of a false assertion in a check block
 */
public record Rules(
    boolean applying,
    Unknowns unknownInstances,
    Verdict conditions,
    Verdict outputs,
    Verdict assertions) {
  /** For values that follow from the state, whatever the configuration asks of them. */
  public static final Rules FROM_STATE =
      new Rules(true, Unknowns.TOLERATE, Verdict.SKIP, Verdict.SKIP);

  /** Treats the conditions of outputs like those of resources. */
  public Rules(
      boolean applying, Unknowns unknownInstances, Verdict conditions, Verdict assertions) {
    this(applying, unknownInstances, conditions, conditions, assertions);
  }

  public enum Unknowns {
    REFUSE,
    /** The block, or a provider whose settings are unknown, is left for a later round. */
    POSTPONE,
    /** The block has no configured instances. */
    TOLERATE
  }

  public enum Verdict {
    FAIL,
    WARN,
    /** The condition only has to be one that can be evaluated. */
    PASS,
    /** The condition is not evaluated. */
    SKIP
  }
}
