package dev.loam.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Digraph;
import dev.loam.config.tree.Configuration;
import dev.loam.engine.move.Moves;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** The state as a plan finds it to be: moved, refreshed and with data read. Threads add to it. */
final class PriorState {
  final State stored;
  final Moves moves;
  final Map<ObjectAddress, StoredObject> objects = new ConcurrentHashMap<>();
  final Map<ObjectAddress, ResourceChange> drift = new ConcurrentHashMap<>();

  PriorState(Configuration configuration, State stored, Diagnostics diagnostics) {
    this.stored = stored;
    moves = new Moves(configuration, stored.objects(), diagnostics);
    moves.all().forEach(placed -> objects.put(placed.address(), placed.object()));
  }

  /**
   * Makes the moves once more, as a run would that began with these objects. A resource that has
   * just come to a block with {@code count} only now gets its index. The result holds the objects
   * as they were stored, not as they were refreshed.
   */
  Moves moveAgain(Configuration configuration) {
    Map<ObjectAddress, StoredObject> start = new TreeMap<>(objects);
    moves.all().forEach(placed -> start.replace(placed.address(), placed.object()));
    Moves again = moves.again(configuration, start);
    Map<ObjectAddress, StoredObject> moved = new HashMap<>();
    again.all().stream()
        .filter(Moves.Placed::moved)
        .forEach(each -> moved.put(each.address(), requireNonNull(objects.remove(each.origin()))));
    objects.putAll(moved);
    return again;
  }

  /** The stored results of the data sources that now give others. */
  State formerResults() {
    Map<ObjectAddress, StoredObject> former = new HashMap<>();
    stored
        .objects()
        .forEach((address, old) -> {
          if (!address.name().isManaged()
              && objects.get(address) instanceof StoredObject now
              && !now.attributes().equals(old.attributes())) {
            former.put(address, old);
          }
        });
    return State.EMPTY.withObjects(former);
  }

  /**
   * Takes back the dependencies that the plan gave to objects which it does not change, where the
   * state has the reverse. Both would leave nothing to tell which object may be deleted first.
   */
  void dropReversedDependencies(List<ResourceChange> changes) {
    Map<ObjectAddress, Moves.Placed> idle = new HashMap<>();
    moves.all().forEach(placed -> idle.put(placed.address(), placed));
    changes.forEach(change -> idle.remove(change.address()));
    idle.values()
        .removeIf(placed ->
            !(objects.get(placed.address()) instanceof StoredObject now)
                || now.dependencies().equals(placed.object().dependencies()));
    if (idle.isEmpty()) {
      return;
    }
    Digraph<ConfigResource> recorded = new Digraph<>();
    moves
        .all()
        .forEach(placed ->
            moves
                .follow(placed.object().dependencies())
                .forEach(needed -> recorded.require(placed.address().resource().config(), needed)));
    idle.forEach((address, placed) -> {
      ConfigResource block = address.resource().config();
      List<ConfigResource> had = placed.object().dependencies();
      StoredObject now = requireNonNull(objects.get(address));
      if (now.dependencies().stream()
          .anyMatch(
              needed -> !had.contains(needed) && recorded.prerequisites(needed).contains(block))) {
        objects.put(address, now.withOrdering(had, now.createBeforeDestroy()));
      }
    });
  }
}
