package dev.loam.engine.plan;

import dev.loam.config.tree.Configuration;
import dev.loam.engine.move.Moves;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The state as a plan finds it to be: moved, refreshed and with data read. Threads add to it. */
final class PriorState {
  final State stored;
  final Moves moves;
  final Map<ObjectAddress, StoredObject> objects = new ConcurrentHashMap<>();
  final Map<ObjectAddress, ResourceChange> drift = new ConcurrentHashMap<>();

  PriorState(Configuration configuration, State stored, Diagnostics diagnostics) {
    this.stored = stored;
    moves = new Moves(configuration, stored, diagnostics);
    moves.all().forEach(placed -> objects.put(placed.address(), placed.object()));
  }

  /** The data sources whose results differ from those that were stored. */
  List<InstanceAddress> changedData() {
    return stored.objects().entrySet().stream()
        .filter(old ->
            !old.getKey().name().isManaged()
                && objects.get(old.getKey()) instanceof StoredObject now
                && !now.attributes().equals(old.getValue().attributes()))
        .map(old -> old.getKey().instance())
        .toList();
  }
}
