package dev.loam.engine.plan;

import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Resource;
import dev.loam.engine.eval.BlockExpander;
import dev.loam.engine.eval.CheckLedger;
import dev.loam.engine.eval.Frames;
import dev.loam.engine.eval.Member;
import dev.loam.engine.eval.Recall;
import dev.loam.engine.eval.Subject;
import dev.loam.engine.eval.Subjects;
import dev.loam.engine.move.Moves;
import dev.loam.engine.select.Selection;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ObjectAddress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Matches the instances that a block asks for with its stored objects. Those that the run leaves
 * out get their stored values, and the others become steps of their own.
 */
record Rosters(
    Configuration configuration,
    PriorState prior,
    Selection selection,
    Frames frames,
    BlockExpander members,
    Subjects subjects,
    CheckLedger checks) {

  /** A configured instance, with its stored object if it has one. */
  record Seat(Member member, Moves.@Nullable Placed stored) {}

  /** A stored object of a managed resource that no configured instance claims. */
  record Stray(Subject subject, Moves.Placed stored) {}

  record Roster(List<Seat> seats, List<Stray> strays) {
    List<InstanceStep> steps(Consumer<Seat> seated, Consumer<Stray> strayed) {
      List<InstanceStep> steps = new ArrayList<>();
      seats.forEach(
          seat -> steps.add(new InstanceStep(seat.member().subject(), () -> seated.accept(seat))));
      strays.forEach(
          stray -> steps.add(new InstanceStep(stray.subject(), () -> strayed.accept(stray))));
      return steps;
    }
  }

  Roster of(ConfigResource address) {
    Map<ObjectAddress, Moves.Placed> unclaimed = new LinkedHashMap<>();
    prior.moves.at(address).forEach(placed -> unclaimed.put(placed.address(), placed));
    List<Seat> seats = new ArrayList<>();
    if (configuration.resource(address) instanceof Resource block && selection.expands(address)) {
      CheckLedger.Owner owner = CheckLedger.Owner.of(address);
      List<Member> expanded = members.expand(address.module(), block);
      checks.reach(owner);
      for (Member member : expanded) {
        InstanceAddress instance = member.address().instance();
        checks.expect(owner, instance.module(), instance.key());
        if (selection.includes(instance)) {
          seats.add(new Seat(member, unclaimed.remove(member.address())));
        }
      }
    }
    List<Stray> strays = new ArrayList<>();
    for (Moves.Placed placed : unclaimed.values()) {
      if (!selection.includes(placed.address()) && !hasLostItsModule(placed.address())) {
        Recall.object(frames, subjects, placed.address(), placed.object());
      } else if (address.name().isManaged()) {
        strays.add(new Stray(subjects.stored(placed.address(), placed.object()), placed));
      } else {
        prior.objects.remove(placed.address());
      }
    }
    return new Roster(seats, strays);
  }

  /**
   * As in the peers, a target's block takes along its objects in module instances that are gone.
   */
  private boolean hasLostItsModule(ObjectAddress address) {
    return selection.isTargeted(address.resource().config())
        && address.isCurrent()
        && configuration.resource(address.resource().config()) != null
        && frames.root().find(address.resource().module()) == null;
  }
}
