package dev.loam.engine.plan;

import dev.loam.engine.eval.Phase;
import dev.loam.engine.move.Moves;
import dev.loam.engine.move.Removals;
import dev.loam.engine.order.Selection;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.state.StoredObject;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The plan so far, which the threads of a walk add to. */
final class Draft {
  final Phase phase;
  final PlanRequest request;
  final Moves moves;
  final Removals removals;
  final Selection selection;
  final Set<InstanceAddress> toReplace;
  final Map<ObjectAddress, StoredObject> prior = new ConcurrentHashMap<>();
  final Map<ObjectAddress, ResourceChange> changes = new ConcurrentHashMap<>();
  final Map<ObjectAddress, ResourceChange> drift = new ConcurrentHashMap<>();
  private final Map<ConfigResource, Set<ModuleInstance>> pending = new ConcurrentHashMap<>();
  private final Set<ResourceAddress> modified = ConcurrentHashMap.newKeySet();

  Draft(Phase phase, PlanRequest request) {
    this.phase = phase;
    this.request = request;
    moves = new Moves(phase.configuration(), request.state(), phase.diagnostics());
    removals = new Removals(phase.configuration());
    toReplace = Set.copyOf(request.replace());
    moves.all().forEach(placed -> prior.put(placed.address(), placed.object()));
    selection =
        new Selection(
            phase.graph(), request.state().withObjects(prior), request.mode(), request.targets());
  }

  void add(ResourceChange change) {
    changes.put(change.address(), change);
    if (change.action() != Action.NO_OP && request.mode() == PlanMode.NORMAL) {
      notePending(change.address());
    }
    if (change.address().isCurrent()
        && (change.action() == Action.UPDATE || change.action().isReplace())) {
      modified.add(change.address().resource());
    }
  }

  /** Notes that the object is not yet what the configuration asks for. */
  void notePending(ObjectAddress address) {
    pending
        .computeIfAbsent(address.resource().config(), _ -> ConcurrentHashMap.newKeySet())
        .add(address.resource().module());
  }

  /** Within its own module, a reader cares only about its own instance of that module. */
  boolean isPending(ConfigResource resource, ModuleInstance reader) {
    Set<ModuleInstance> modules = pending.get(resource);
    return modules != null
        && (!resource.module().equals(reader.path()) || modules.contains(reader));
  }

  /** Whether any instance is to be updated or replaced. */
  boolean isModified(ResourceAddress resource) {
    return modified.contains(resource);
  }
}
