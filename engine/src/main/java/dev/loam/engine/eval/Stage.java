package dev.loam.engine.eval;

/** The ways in which a configuration is worked through. */
public enum Stage {
  /** Inputs are unknown, and each block has one placeholder instance. */
  VALIDATE,
  PLAN,
  /** Objects stay as they are, so a resource's failed condition only warns. */
  REFRESH,
  APPLY,
  /**
   * Resources have their stored values. Instances that cannot be known and conditions do not
   * matter.
   */
  RECALL;

  boolean allowsUnknownInstances() {
    return this != PLAN && this != APPLY;
  }
}
