package dev.loam.engine.eval;

import static java.util.Objects.requireNonNull;

import dev.loam.config.tree.Configuration;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ModulePath;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The instances of a module that an apply works out together. Under each lane of the caller, an
 * instance with work to do has a lane of its own, and all the others share one.
 */
public final class Lane {
  private final ModulePath module;
  private final @Nullable Lane parent;
  private final @Nullable InstanceKey key;
  private final Map<String, Map<InstanceKey, Lane>> own = new HashMap<>();
  private final Map<String, Lane> shared = new HashMap<>();

  private Lane(ModulePath module, @Nullable Lane parent, @Nullable InstanceKey key) {
    this.module = module;
    this.parent = parent;
    this.key = key;
  }

  /** The root's lane, with a lane below it for each of some module instances. */
  public static Lane root(Configuration configuration, Collection<ModuleInstance> busy) {
    Lane root = new Lane(ModulePath.ROOT, null, null);
    for (ModuleInstance instance : busy) {
      Lane lane = root;
      for (ModuleInstance.Step step : instance.steps()) {
        Lane caller = lane;
        lane =
            caller
                .own
                .computeIfAbsent(step.call(), _ -> new LinkedHashMap<>())
                .computeIfAbsent(
                    step.key(), key -> new Lane(caller.module.child(step.call()), caller, key));
      }
    }
    root.addShared(configuration);
    return root;
  }

  private void addShared(Configuration configuration) {
    for (String call : configuration.module(module).calls().keySet()) {
      if (!own(call).containsKey(InstanceKey.NONE)) {
        shared.put(call, new Lane(module.child(call), this, null));
      }
      children(call).forEach(child -> child.addShared(configuration));
    }
  }

  private Map<InstanceKey, Lane> own(String call) {
    return own.getOrDefault(call, Map.of());
  }

  private Stream<Lane> children(String call) {
    return Stream.concat(own(call).values().stream(), Stream.ofNullable(shared.get(call)));
  }

  public ModulePath module() {
    return module;
  }

  @Nullable Lane parent() {
    return parent;
  }

  /** The lane of an instance of a module that this one calls, whether or not that exists. */
  public Lane child(String call, InstanceKey instance) {
    return own(call).get(instance) instanceof Lane lane ? lane : requireNonNull(shared.get(call));
  }

  public Lane find(ModuleInstance relative) {
    Lane lane = this;
    for (ModuleInstance.Step step : relative.steps()) {
      lane = lane.child(step.call(), step.key());
    }
    return lane;
  }

  /** This lane, or the nearest one above it, whose module is or contains the given one. */
  public Lane around(ModulePath path) {
    return path.startsWith(module) ? this : requireNonNull(parent).around(path);
  }

  /** The lanes of a module at or below this one. */
  public Stream<Lane> within(ModulePath path) {
    return path.equals(module)
        ? Stream.of(this)
        : children(path.calls().get(module.calls().size())).flatMap(child -> child.within(path));
  }

  /** Those of one caller's instances of the module that are in this lane. */
  <T> Stream<T> choose(Map<InstanceKey, T> instances) {
    if (key != null) {
      return Stream.ofNullable(instances.get(key));
    }
    Map<InstanceKey, Lane> taken = requireNonNull(parent).own(module.calls().getLast());
    return instances.entrySet().stream()
        .filter(each -> !taken.containsKey(each.getKey()))
        .map(Map.Entry::getValue);
  }
}
