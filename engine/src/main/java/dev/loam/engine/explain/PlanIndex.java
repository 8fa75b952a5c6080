package dev.loam.engine.explain;

import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Resource;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.ResourceChange;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedMap;
import java.util.SequencedSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A plan, arranged for looking up what changes. */
final class PlanIndex {
  private record Call(ModuleInstance caller, String name) {}

  final Configuration configuration;
  final Plan plan;
  final OtherRoots others;
  final Readings readings = new Readings();
  private final Map<ObjectAddress, ResourceChange> changes = new HashMap<>();
  private final Map<ObjectAddress, ResourceChange> drift = new HashMap<>();
  private final Set<InstanceAddress> changedData;
  private final Map<ResourceAddress, SequencedSet<InstanceKey>> stirring = new HashMap<>();
  private final Map<Call, SequencedSet<InstanceKey>> stirringModules = new HashMap<>();
  private final Map<ConfigResource, SequencedMap<ModuleInstance, ResourceChange>> pending =
      new HashMap<>();
  private final Set<ConfigResource> existing = new HashSet<>();

  PlanIndex(Configuration configuration, Plan plan, OtherRoots others) {
    this.others = others;
    this.configuration = configuration;
    this.plan = plan;
    for (ResourceChange change : plan.changes()) {
      changes.put(change.address(), change);
      ResourceAddress resource = change.address().resource();
      if (change.action() != Action.NO_OP) {
        stir(change.address().instance());
        pending
            .computeIfAbsent(resource.config(), _ -> new LinkedHashMap<>())
            .putIfAbsent(resource.module(), change);
      }
      if (!change.before().isNull()) {
        existing.add(resource.config());
      }
    }
    for (ResourceChange change : plan.drift()) {
      drift.put(change.address(), change);
      stir(change.address().instance());
    }
    changedData = new HashSet<>(plan.background().changedData());
    plan.background().changedData().forEach(this::stir);
  }

  private void stir(InstanceAddress address) {
    stirring.computeIfAbsent(address.resource(), _ -> new LinkedHashSet<>()).add(address.key());
    for (ModuleInstance module = address.module(); !module.isRoot(); module = module.parent()) {
      ModuleInstance.Step step = module.steps().getLast();
      stirringModules
          .computeIfAbsent(new Call(module.parent(), step.call()), _ -> new LinkedHashSet<>())
          .add(step.key());
    }
  }

  @Nullable ResourceChange change(InstanceAddress address) {
    return changes.get(address.current());
  }

  @Nullable ResourceChange drift(InstanceAddress address) {
    return drift.get(address.current());
  }

  boolean hasNewResult(InstanceAddress data) {
    return changedData.contains(data);
  }

  /** The keys of the instances that change, have drifted or have a new result. */
  Set<InstanceKey> stirring(ResourceAddress resource) {
    return stirring.getOrDefault(resource, Collections.emptyNavigableSet());
  }

  /** The keys of the module instances in which anything stirs. */
  Set<InstanceKey> stirring(ModuleInstance caller, String call) {
    return stirringModules.getOrDefault(new Call(caller, call), Collections.emptyNavigableSet());
  }

  /** A change to the block that would hold back a read in the module instance {@code reader}. */
  @Nullable ResourceChange pending(ConfigResource block, ModuleInstance reader) {
    SequencedMap<ModuleInstance, ResourceChange> found = pending.get(block);
    return found == null
        ? null
        : block.module().equals(reader.path()) ? found.get(reader) : found.firstEntry().getValue();
  }

  boolean hasObjects(ConfigResource block) {
    return existing.contains(block);
  }

  @Nullable Resource block(ResourceChange change) {
    return configuration.resource(change.address().resource().config());
  }
}
