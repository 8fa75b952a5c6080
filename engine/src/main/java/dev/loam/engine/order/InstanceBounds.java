package dev.loam.engine.order;

import dev.loam.config.graph.Node;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.engine.eval.Run;
import dev.loam.model.address.ModulePath;
import dev.loam.model.plan.Plan;
import java.util.HashMap;
import java.util.Map;

/**
 * The state names what an object depended on without module keys. Two objects in one module are
 * taken to be related only within one of its instances, unless there is a sign that the instances
 * reach into each other.
 */
final class InstanceBounds {
  private final Run run;
  private final boolean moved;
  private final Map<ModulePath, Boolean> separate = new HashMap<>();

  InstanceBounds(Run run, Plan plan) {
    this.run = run;
    moved =
        plan.changes().stream()
            .anyMatch(change ->
                !change.previousAddress().module().equals(change.address().instance().module()));
  }

  /** How many module calls deep two objects must be in the same instance to be related. */
  int sharedDepth(ModulePath one, ModulePath other) {
    ModulePath shared = ModulePath.ROOT;
    for (String call : one.calls()) {
      ModulePath next = shared.child(call);
      if (moved
          || !other.startsWith(next)
          || !separate.computeIfAbsent(next, this::keepsToItself)) {
        break;
      }
      shared = next;
    }
    return shared.calls().size();
  }

  /** Whether nothing that goes into the module comes from a resource in it. */
  private boolean keepsToItself(ModulePath module) {
    return run.configuration().modules().get(module) instanceof ModuleConfig called
        && called.variables().keySet().stream()
            .flatMap(name -> run.graph().upstream(new Node.Input(module, name)).stream())
            .noneMatch(resource -> resource.module().startsWith(module));
  }
}
