package dev.loam.engine.select;

import dev.loam.config.graph.Digraph;
import dev.loam.config.tree.Dialect;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.plan.Targeting;
import dev.loam.model.state.StoredObject;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiConsumer;

/**
 * The objects that a destroy takes: those that a target names with all that depends on them, or all
 * but those that are excluded and what they depend on. Only the state's record counts, never the
 * configuration.
 */
public final class Doomed {
  /**
   * Where a dependency leads. Within an object's own module that is its own instance of the module,
   * and otherwise every instance.
   */
  private sealed interface Link {}

  private record Near(ResourceAddress resource) implements Link {}

  private record Far(ConfigResource block) implements Link {}

  private Doomed() {}

  public static SortedSet<ObjectAddress> in(
      Map<ObjectAddress, StoredObject> objects, Targeting targets, Dialect dialect) {
    SortedSet<ObjectAddress> doomed = new TreeSet<>(objects.keySet());
    if (targets.isEmpty()) {
      return doomed;
    }
    // An object leads through a link to others, so N objects need M others by N + M edges.
    Digraph<Object> brings = new Digraph<>();
    BiConsumer<Object, Object> needs =
        targets.excluding() ? brings::require : (user, used) -> brings.require(used, user);
    objects.forEach((address, object) -> {
      needs.accept(new Near(address.resource()), address);
      needs.accept(new Far(address.resource().config()), address);
      // In Terraform a deposed object goes with the instance's current one; in OpenTofu, if named.
      if (!address.isCurrent() && dialect == Dialect.OPENTOFU && !targets.excluding()) {
        return;
      }
      objects
          .getOrDefault(address.instance().current(), object)
          .dependencies()
          .forEach(block -> needs.accept(address, link(address, block)));
    });
    Set<Object> reached =
        brings.closure(
            doomed.stream().filter(address -> targets.names(address.instance())).toList());
    doomed.removeIf(address -> reached.contains(address) == targets.excluding());
    return doomed;
  }

  /**
   * The deposed objects that go first in any plan of Terraform's, because they depend on a deposed
   * one that a target names. Nothing else of their blocks is in the run for that.
   */
  static SortedSet<ObjectAddress> deposedDependents(
      Map<ObjectAddress, StoredObject> objects, Targeting targets, Dialect dialect) {
    if (!targets.isPartial() || targets.excluding()) {
      return new TreeSet<>();
    }
    Map<ObjectAddress, StoredObject> deposed = new HashMap<>();
    objects.forEach((address, object) -> {
      if (!address.isCurrent()) {
        deposed.put(address, objects.getOrDefault(address.instance().current(), object));
      }
    });
    SortedSet<ObjectAddress> dependents = in(deposed, targets, dialect);
    dependents.removeIf(address -> targets.names(address.instance()));
    return dependents;
  }

  private static Link link(ObjectAddress user, ConfigResource block) {
    ModuleInstance module = user.resource().module();
    return block.module().equals(module.path())
        ? new Near(new ResourceAddress(module, block.name()))
        : new Far(block);
  }
}
