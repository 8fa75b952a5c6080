package dev.loam.engine.order;

import dev.loam.config.graph.Node;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.engine.eval.Run;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ModulePath;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.ResourceChange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The state names what an object depended on without module keys. Two objects in one module are
 * taken to be related only within one of its instances, unless there is a sign that the instances
 * reach into each other.
 */
final class InstanceBounds {
  private final Run run;
  private final boolean regrouped;
  private final Map<ModulePath, Boolean> separate = new HashMap<>();

  InstanceBounds(Run run, Plan plan) {
    this.run = run;
    regrouped = regroups(plan.changes());
  }

  /** Whether moves split a module instance or join modules, rather than rename them whole. */
  private static boolean regroups(List<ResourceChange> changes) {
    Map<ModuleInstance, ModuleInstance> destinations = new HashMap<>();
    Map<ModulePath, ModulePath> origins = new HashMap<>();
    for (ResourceChange change : changes) {
      ModuleInstance from = change.previousAddress().module();
      ModuleInstance to = change.address().instance().module();
      if (from.steps().size() != to.steps().size()) {
        return true;
      }
      for (;
          !from.isRoot() && change.action() != Action.CREATE;
          from = from.parent(), to = to.parent()) {
        if (disagrees(destinations, from, to) || disagrees(origins, to.path(), from.path())) {
          return true;
        }
      }
    }
    return false;
  }

  private static <T> boolean disagrees(Map<T, T> seen, T key, T value) {
    return !seen.computeIfAbsent(key, _ -> value).equals(value);
  }

  /** How many module calls deep two objects must be in the same instance to be related. */
  int sharedDepth(ModulePath one, ModulePath other) {
    ModulePath shared = ModulePath.ROOT;
    for (String call : one.calls()) {
      ModulePath next = shared.child(call);
      if (regrouped
          || !other.startsWith(next)
          || !separate.computeIfAbsent(next, this::keepsToItself)) {
        break;
      }
      shared = next;
    }
    return shared.calls().size();
  }

  /** The same as the peers have it: they tell instances apart only for blocks of one module. */
  int peersDepth(ModulePath one, ModulePath other) {
    return one.equals(other) ? sharedDepth(one, other) : 0;
  }

  /** Whether nothing that goes into the module comes from a resource in it. */
  private boolean keepsToItself(ModulePath module) {
    return run.configuration().modules().get(module) instanceof ModuleConfig called
        && called.variables().keySet().stream()
            .flatMap(name -> run.graph().upstream(new Node.Input(module, name)).stream())
            .noneMatch(resource -> resource.module().startsWith(module));
  }
}
