package dev.loam.engine.plan;

import dev.loam.engine.eval.Rules;
import dev.loam.model.address.ConfigResource;

/** Works out what a search reads, as a plan would have it. None of that is ever applied. */
final class Prerequisites {
  static final Rules RULES =
      new Rules(false, Rules.Unknowns.REFUSE, Rules.Verdict.FAIL, Rules.Verdict.SKIP);

  private final Groundwork ground;
  private final InstancePlanner instances;
  private final ReadPlanner reads;

  Prerequisites(Groundwork ground) {
    this.ground = ground;
    PlannedChanges changes = new PlannedChanges();
    instances = ground.instancePlanner(changes);
    reads = ground.readPlanner(changes);
  }

  boolean block(ConfigResource address) {
    if (!address.name().mode().isResource()) {
      return true;
    }
    Rosters.Roster roster = ground.rosters.of(address);
    return ground.perform(
        address.name().isManaged()
            ? roster.steps(this::plan, _ -> {})
            : reads.steps(address, roster));
  }

  private void plan(Rosters.Seat seat) {
    instances.plan(
        seat.member(),
        seat.stored(),
        ground.refresher.find(seat.member().subject(), seat.stored(), null),
        null);
  }
}
