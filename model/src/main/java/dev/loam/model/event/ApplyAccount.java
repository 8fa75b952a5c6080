package dev.loam.model.event;

import dev.loam.model.address.ObjectAddress;
import dev.loam.model.plan.Invocation;
import java.util.List;
import java.util.stream.Stream;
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
    List<HeldBack> notAttempted,
    List<Invoked> actions) {
  public static final ApplyAccount NOTHING =
      new ApplyAccount(0, 0, 0, 0, List.of(), List.of(), List.of());

  /** What became of one of the plan's actions. Only one that was held back has a cause. */
  public record Invoked(Invocation invocation, Fate fate, @Nullable String cause) {}

  /** Whether an action ran. One that is due was never started, and no later plan will have it. */
  public enum Fate {
    DONE,
    FAILED,
    UNANSWERED,
    DUE,
    NOT_STARTED
  }

  public List<Invocation> actions(Fate fate) {
    return actions.stream().filter(each -> each.fate() == fate).map(Invoked::invocation).toList();
  }

  /** What both did, and what the later left undone. */
  public ApplyAccount then(ApplyAccount later) {
    return new ApplyAccount(
        imported + later.imported,
        added + later.added,
        changed + later.changed,
        destroyed + later.destroyed,
        later.failed,
        later.notAttempted,
        Stream.concat(
                actions.stream().filter(each -> each.fate() == Fate.DONE), later.actions.stream())
            .toList());
  }

  /** One operation of the plan. Its outcome is unknown if the provider never answered. */
  public record Step(ObjectAddress address, Event.Operation operation, boolean outcomeUnknown) {}

  public record HeldBack(
      ObjectAddress address, Event.Operation operation, @Nullable String cause) {}
}
