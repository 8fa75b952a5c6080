package dev.loam.engine.plan;

import dev.loam.config.tree.Dialect;
import dev.loam.engine.eval.Member;
import dev.loam.engine.eval.ProviderPool;
import dev.loam.engine.eval.Rules;
import dev.loam.engine.eval.Run;
import dev.loam.engine.eval.Subject;
import dev.loam.engine.move.Moves;
import dev.loam.engine.object.LiveObject;
import dev.loam.engine.order.Agenda;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Importing;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.Reason;
import dev.loam.model.plan.ResourceChange;
import dev.loam.values.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Plans only to bring the state up to date. Each resource has the instances that the state holds,
 * and since nothing is to change, no data source waits and a false condition only warns.
 *
 * @param imports the ids of objects to take into the state on the way
 */
public record RefreshPlanner(Map<InstanceAddress, String> imports) implements Planner {
  private static final Rules RULES =
      new Rules(false, Rules.Unknowns.TOLERATE, Rules.Verdict.WARN, Rules.Verdict.WARN);

  @Override
  public Planned plan(Run run, ProviderPool providers, PlanRequest request) {
    try (Groundwork ground = new Groundwork(run, providers, request, RULES)) {
      Predicate<ConfigResource> blocks = blocks(ground);
      ground.walkRefreshing(ground.selection.nodes(), node -> ground.pass.run(node, blocks));
      noteUnreadMoves(ground);
      ground.review(List.of());
      Groundwork.Findings findings = ground.findings(List.of(), List.of());
      // A move, or an output that is not known, is no sign that anything has drifted.
      boolean applyable =
          findings.drift().stream().anyMatch(change -> change.action() != Action.NO_OP)
              || findings.outputs().values().stream()
                  .anyMatch(
                      change -> change.action() != Action.NO_OP && change.after().isWhollyKnown());
      return new Planned(
          ground.gather(findings.applyable(applyable)), ground.pass.frames().view(), null);
    }
  }

  /**
   * The plan's prior state is its result, but for the outputs that it could not tell. They alone
   * are no reason to change anything, and OpenTofu leaves them out of a limited apply.
   */
  @Override
  public Agenda agenda(Run run, Plan plan) {
    boolean stores =
        plan.applyable()
            && !(plan.targets().isPartial() && run.configuration().dialect() == Dialect.OPENTOFU);
    List<String> unknown =
        plan.outputs().entrySet().stream()
            .filter(output -> stores && !output.getValue().after().isWhollyKnown())
            .map(Map.Entry::getKey)
            .toList();
    return new Agenda(Agenda.Basis.STATE, run.graph(), Set.of(), List.of(), unknown);
  }

  Predicate<ConfigResource> blocks(Groundwork ground) {
    PlannedChanges putOff = new PlannedChanges();
    ReadPlanner reads = ground.readPlanner(putOff);
    return address -> {
      if (!address.name().mode().isResource()) {
        return true;
      }
      Rosters.Roster roster = ground.rosters.of(address);
      if (address.name().isManaged()) {
        return ground.perform(
            roster.steps(seat -> configured(ground, seat), stray -> unclaimed(ground, stray)));
      }
      boolean succeeded = ground.perform(reads.steps(address, roster));
      // No apply will read it, so it is like any other instance that has no object.
      for (Rosters.Seat seat : roster.seats()) {
        if (putOff.get(seat.member().address()) instanceof ResourceChange read
            && read.reason() == Reason.READ_BECAUSE_CONFIG_UNKNOWN) {
          seat.member().instances().remove(read.address().instance().key());
        }
      }
      return succeeded;
    };
  }

  private void configured(Groundwork ground, Rosters.Seat seat) {
    Member member = seat.member();
    Importing importing =
        imports.get(member.address().instance()) instanceof String id
            ? new Importing(id, Value.NULL, null)
            : null;
    LiveObject object = ground.refresher.find(member.subject(), seat.stored(), importing);
    if (object.exists()) {
      member.publish(object.marked());
    }
    if (seat.stored() != null) {
      ground.refresher.noteMove(member.subject(), seat.stored(), object.marked());
    }
    member.checkPreconditions();
    member.checkPostconditions(member.value());
  }

  /** An object that is left out for depending on what is excluded moves all the same. */
  private static void noteUnreadMoves(Groundwork ground) {
    for (Moves.Placed placed : ground.prior.moves.all()) {
      ObjectAddress address = placed.address();
      if (placed.moved() && address.name().isManaged() && !ground.selection.includes(address)) {
        Subject subject = ground.pass.subjects().stored(address, placed.object());
        Value value = subject.decode(placed.object());
        if (value.isKnown()) {
          ground.refresher.noteMove(subject, placed, value);
        }
      }
    }
  }

  private static void unclaimed(Groundwork ground, Rosters.Stray stray) {
    LiveObject object = ground.refresher.refresh(stray.subject(), stray.stored());
    ground.refresher.noteMove(stray.subject(), stray.stored(), object.marked());
    if (object.exists()) {
      ground.pass.frames().publish(stray.subject().address(), object.marked());
    }
  }
}
