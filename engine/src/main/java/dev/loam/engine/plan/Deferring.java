package dev.loam.engine.plan;

import dev.loam.model.plan.Deferral;
import dev.loam.model.plan.Plan;
import java.util.List;

/**
 * Whether a plan may leave for a later round what it cannot know yet.
 *
 * @param kept what to defer even if it could be planned by now
 */
public record Deferring(boolean allowed, List<Deferral> kept) {
  public static final Deferring NEVER = new Deferring(false, List.of());
  public static final Deferring AS_NEEDED = new Deferring(true, List.of());

  /** Defers exactly what an earlier plan did. */
  public static Deferring like(Plan plan) {
    return new Deferring(false, plan.deferred());
  }
}
