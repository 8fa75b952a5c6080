package dev.loam.engine.plan;

import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.ResourceChange;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The changes planned so far, which the threads of a walk add to and ask about. */
final class PlannedChanges {
  private final Map<ObjectAddress, ResourceChange> changes = new ConcurrentHashMap<>();
  private final Map<ConfigResource, Set<ModuleInstance>> pending = new ConcurrentHashMap<>();
  private final Map<ResourceAddress, Boolean> modified = new ConcurrentHashMap<>();

  void add(ResourceChange change) {
    changes.put(change.address(), change);
    if (change.action() != Action.NO_OP) {
      notePending(change.address());
    }
    modified.merge(change.address().resource(), modifies(change), Boolean::logicalOr);
  }

  static boolean modifies(ResourceChange change) {
    return change.action() == Action.UPDATE || change.action().isReplace();
  }

  @Nullable ResourceChange get(ObjectAddress address) {
    return changes.get(address);
  }

  void withdraw(ObjectAddress address) {
    changes.remove(address);
  }

  void withdraw(Set<InstanceAddress> instances) {
    changes.keySet().removeIf(address -> instances.contains(address.instance()));
  }

  List<ResourceChange> sorted() {
    return changes.values().stream().sorted(Comparator.comparing(ResourceChange::address)).toList();
  }

  /**
   * Notes that the object is not yet what the configuration asks for. No read waits for a deposed
   * one.
   */
  void notePending(ObjectAddress address) {
    if (!address.isCurrent()) {
      return;
    }
    pending
        .computeIfAbsent(address.resource().config(), _ -> ConcurrentHashMap.newKeySet())
        .add(address.resource().module());
  }

  /** Within its own module, a reader cares only about its own instance of that module. */
  boolean holdBack(Set<ConfigResource> awaited, ModuleInstance reader) {
    return awaited.stream()
        .anyMatch(resource ->
            pending.get(resource) instanceof Set<ModuleInstance> modules
                && (!resource.module().equals(reader.path()) || modules.contains(reader)));
  }

  /** Whether any instance has a change, even one that does nothing. */
  boolean mentions(ResourceAddress resource) {
    return modified.containsKey(resource);
  }

  /** Whether any instance is to be updated or replaced. */
  boolean isModified(ResourceAddress resource) {
    return modified.getOrDefault(resource, false);
  }
}
