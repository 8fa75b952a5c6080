package dev.loam.model.plan;

import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.state.Adoptions;
import dev.loam.model.state.Attempt;
import dev.loam.model.state.CheckResult;
import dev.loam.model.state.State;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * All that a run means to do.
 *
 * @param variables the root variables as given, before conversion to their types; without ephemeral
 *     ones
 * @param applyTimeVariables the ephemeral variables that were set, and must be set again to apply
 * @param prior the state after upgrades, moves, refreshes, imports and data reads
 * @param changes one for each managed object, no-ops included, and each read left for apply; sorted
 *     by address
 * @param invocations the actions to run, in {@link Invocation#ORDER}
 * @param drift what changed outside loam: updates and deletions, and in a refresh-only plan, moves
 * @param complete false if targets left something out, or something is deferred
 * @param errored true if planning failed, so that this is only the part that could be planned
 * @param applyable whether applying it would change the state, if only in ways that are not shown
 * @param deferred what is left for a later round
 * @param functionResults digests of the calls that read files or asked providers, each with that of
 *     its result
 * @param unsettled the creates of earlier runs that may have left an object outside the state
 */
public record Plan(
    PlanMode mode,
    Instant timestamp,
    NameMap<Value> variables,
    List<String> applyTimeVariables,
    Targeting targets,
    State prior,
    List<ResourceChange> changes,
    List<Invocation> invocations,
    List<ResourceChange> drift,
    NameMap<OutputChange> outputs,
    List<RelevantAttribute> relevantAttributes,
    List<CheckResult> checks,
    boolean complete,
    boolean errored,
    boolean applyable,
    List<Deferral> deferred,
    NameMap<String> functionResults,
    Background background,
    List<Attempt> unsettled) {

  public static boolean changesAnything(
      List<ResourceChange> changes, NameMap<OutputChange> outputs) {
    return changes.stream().anyMatch(ResourceChange::isChange)
        || outputs.values().stream().anyMatch(output -> output.action() != Action.NO_OP);
  }

  /** The same, with the outputs that are not known left as they are stored. */
  public Plan withoutUnknownOutputs() {
    Map<String, OutputChange> known = new HashMap<>(outputs);
    known.values().removeIf(change -> !change.after().isWhollyKnown());
    return with(NameMap.copyOf(known), invocations, unsettled);
  }

  public Plan withUnsettled(List<Attempt> attempts) {
    return with(outputs, invocations, attempts);
  }

  public Plan withInvocations(List<Invocation> others) {
    return with(outputs, others.stream().sorted(Invocation.ORDER).toList(), unsettled);
  }

  /** The addresses that objects are imported to. */
  public List<ObjectAddress> imported() {
    return changes.stream()
        .filter(change -> change.importing() != null)
        .map(ResourceChange::address)
        .toList();
  }

  /** The attempts that none of its imports settles. */
  public List<Attempt> leftUnsettled() {
    Set<Attempt> adopted = Set.copyOf(Adoptions.match(unsettled, prior, imported()).values());
    return unsettled.stream().filter(attempt -> !adopted.contains(attempt)).toList();
  }

  private Plan with(
      NameMap<OutputChange> outputChanges, List<Invocation> actions, List<Attempt> attempts) {
    return new Plan(
        mode,
        timestamp,
        variables,
        applyTimeVariables,
        targets,
        prior,
        changes,
        actions,
        drift,
        outputChanges,
        relevantAttributes,
        checks,
        complete,
        errored,
        applyable,
        deferred,
        functionResults,
        background,
        attempts);
  }

  /**
   * Where the old object stays while a replacement creates before it destroys. Every apply of this
   * plan uses the same key.
   */
  public ObjectAddress deposed(InstanceAddress instance) {
    for (int key = (timestamp + " " + instance).hashCode(); ; key++) {
      ObjectAddress address = new ObjectAddress(instance, HexFormat.of().toHexDigits(key));
      if (!prior.objects().containsKey(address)) {
        return address;
      }
    }
  }

  /** The changes that are reported. Dropping a data source's result is not one. */
  public List<ResourceChange> shownChanges() {
    return changes.stream()
        .filter(change ->
            change.isChange()
                && (change.address().name().isManaged() || change.action() != Action.DELETE))
        .toList();
  }

  /** The same with other marks on its values. */
  public Plan withValues(
      State marked, UnaryOperator<ResourceChange> mark, NameMap<OutputChange> markedOutputs) {
    return new Plan(
        mode,
        timestamp,
        variables,
        applyTimeVariables,
        targets,
        marked,
        changes.stream().map(mark).toList(),
        invocations,
        drift.stream().map(mark).toList(),
        markedOutputs,
        relevantAttributes,
        checks,
        complete,
        errored,
        applyable,
        deferred,
        functionResults,
        background,
        unsettled);
  }

  public Plan withBackground(Background other) {
    return new Plan(
        mode,
        timestamp,
        variables,
        applyTimeVariables,
        targets,
        prior,
        changes,
        invocations,
        drift,
        outputs,
        relevantAttributes,
        checks,
        complete,
        errored,
        applyable,
        deferred,
        functionResults,
        other,
        unsettled);
  }
}
