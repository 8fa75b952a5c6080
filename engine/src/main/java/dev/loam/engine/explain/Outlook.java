package dev.loam.engine.explain;

import dev.loam.config.load.LoadOptions;
import dev.loam.config.tree.Repetition;
import dev.loam.engine.sketch.Sketch;
import dev.loam.hcl.eval.Scope;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.address.ResourceMode;
import dev.loam.values.Value;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The configuration's values, worked out on demand from one version of the objects. */
final class Outlook {
  private final Sketch root;
  private final Map<Sketch, IdentityHashMap<Repetition, Optional<Map<InstanceKey, Scope>>>>
      instances = new HashMap<>();

  /** {@code objects} gives a null value for one that does not exist in this version. */
  Outlook(PlanIndex index, LoadOptions.Early early, Function<InstanceAddress, Value> objects) {
    root =
        new Sketch(
            new Sketch.Ground(
                index.configuration,
                early,
                index.plan.variables(),
                (module, block) -> {
                  ResourceAddress resource = new ResourceAddress(module.address(), block.name());
                  Map<InstanceKey, Value> values = new HashMap<>();
                  for (InstanceKey key : index.keys(resource)) {
                    values.put(key, objects.apply(resource.instance(key)));
                  }
                  values.values().removeIf(Value::isNull);
                  return block.name().mode() == ResourceMode.EPHEMERAL
                      ? Value.DYNAMIC
                      : Sketch.gather(block.repetition(), values);
                }));
  }

  /** Null if there is no such instance. */
  @Nullable Sketch module(ModuleInstance address) {
    Sketch module = root;
    for (ModuleInstance.Step step : address.steps()) {
      module = module == null ? null : module.called(step.call()).get(step.key());
    }
    return module;
  }

  /** Null if they are not known. */
  @Nullable Map<InstanceKey, Scope> instances(Sketch module, Repetition repetition) {
    return instances
        .computeIfAbsent(module, _ -> new IdentityHashMap<>())
        .computeIfAbsent(repetition, _ -> Optional.ofNullable(module.expand(repetition)))
        .orElse(null);
  }

  /** For a key that is not among the instances, what depends on it is unknown. */
  Scope scope(Sketch module, Repetition repetition, InstanceKey key) {
    return instances(module, repetition) instanceof Map<InstanceKey, Scope> all
            && all.get(key) instanceof Scope scope
        ? scope
        : module.scope();
  }
}
