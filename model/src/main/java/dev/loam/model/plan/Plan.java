package dev.loam.model.plan;

import dev.loam.model.state.CheckResult;
import dev.loam.model.state.State;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.time.Instant;
import java.util.List;

/**
 * All that a run means to do.
 *
 * @param variables the root variables as given, before conversion to their types; without ephemeral
 *     ones
 * @param applyTimeVariables the ephemeral variables that were set, and must be set again to apply
 * @param prior the state after upgrades, moves, refreshes, imports and data reads
 * @param changes one for each managed object, no-ops included, and each read left for apply; sorted
 *     by address
 * @param drift what changed outside loam: updates and deletions, and in a refresh-only plan, moves
 * @param complete false if targets left something out, or something is deferred
 * @param errored true if planning failed, so that this is only the part that could be planned
 * @param deferred what is left for a later round
 */
public record Plan(
    PlanMode mode,
    Instant timestamp,
    NameMap<Value> variables,
    List<String> applyTimeVariables,
    Targeting targets,
    State prior,
    List<ResourceChange> changes,
    List<ResourceChange> drift,
    NameMap<OutputChange> outputs,
    List<RelevantAttribute> relevantAttributes,
    List<CheckResult> checks,
    boolean complete,
    boolean errored,
    List<Deferral> deferred,
    Background background) {

  /** Whether there is anything to approve. */
  public boolean hasChanges() {
    return changes.stream().anyMatch(ResourceChange::isChange)
        || outputs.values().stream().anyMatch(output -> output.action() != Action.NO_OP)
        || (mode == PlanMode.REFRESH_ONLY
            && drift.stream().anyMatch(change -> change.action() != Action.NO_OP));
  }

  public boolean applyable() {
    return !errored && hasChanges();
  }
}
