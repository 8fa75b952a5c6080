package dev.loam.differential.compare;

import java.util.Locale;

/** The things that are compared, causes before their effects. */
public enum Aspect {
  CRASH,
  PLAN_STATUS,
  CHANGES,
  OUTPUT_CHANGES,
  DRIFT,
  PRIOR_STATE,
  PLANNED_VALUES,
  PLAN_CHECKS,
  RELEVANT_ATTRIBUTES,
  PLAN_SUMMARY,
  APPLY_STATUS,
  OPERATIONS,
  ORDER,
  OBJECTS,
  DEPENDENCIES,
  OUTPUTS,
  STATE_CHECKS;

  public boolean needsApply() {
    return this == CRASH || compareTo(APPLY_STATUS) >= 0;
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
