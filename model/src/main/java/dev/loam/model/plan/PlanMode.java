package dev.loam.model.plan;

/** What a plan aims at: the configuration, nothing at all, or only an up-to-date state. */
public enum PlanMode {
  NORMAL,
  DESTROY,
  REFRESH_ONLY
}
