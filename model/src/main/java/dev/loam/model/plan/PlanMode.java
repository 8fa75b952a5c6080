package dev.loam.model.plan;

/**
 * What a plan aims at: the configuration, nothing at all, only an up-to-date state, or one action.
 */
public enum PlanMode {
  NORMAL,
  DESTROY,
  REFRESH_ONLY,
  INVOKE
}
