package dev.loam.model.event;

import dev.loam.model.address.ObjectAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an apply did and did not do.
 *
 * @param notAttempted each with the address of what failed before it, or none if the run was
 *     stopped
 */
public record ApplyAccount(
    int imported,
    int added,
    int changed,
    int destroyed,
    List<Step> failed,
    List<HeldBack> notAttempted) {
  public static final ApplyAccount NOTHING = new ApplyAccount(0, 0, 0, 0, List.of(), List.of());

  /** What both did, and what the later left undone. */
  public ApplyAccount then(ApplyAccount later) {
    return new ApplyAccount(
        imported + later.imported,
        added + later.added,
        changed + later.changed,
        destroyed + later.destroyed,
        later.failed,
        later.notAttempted);
  }

  /** One operation of the plan. Its outcome is unknown if the provider never answered. */
  public record Step(ObjectAddress address, Event.Operation operation, boolean outcomeUnknown) {}

  public record HeldBack(
      ObjectAddress address, Event.Operation operation, @Nullable String cause) {}
}
