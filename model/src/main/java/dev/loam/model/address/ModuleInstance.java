package dev.loam.model.address;

import dev.loam.values.NameMap;
import java.util.ArrayList;
import java.util.List;

/** One instance of a module, such as {@code module.site["west"].module.db}. */
public record ModuleInstance(List<Step> steps) implements Comparable<ModuleInstance> {
  public static final ModuleInstance ROOT = new ModuleInstance(List.of());

  public record Step(String call, InstanceKey key) {
    @Override
    public String toString() {
      return "module." + call + key;
    }
  }

  public ModuleInstance {
    steps = List.copyOf(steps);
  }

  /** The instance of {@code path} that has no key at any step. */
  public static ModuleInstance unkeyed(ModulePath path) {
    return new ModuleInstance(
        path.calls().stream().map(call -> new Step(call, InstanceKey.NONE)).toList());
  }

  public boolean isRoot() {
    return steps.isEmpty();
  }

  public ModuleInstance child(String call, InstanceKey key) {
    return resolve(new ModuleInstance(List.of(new Step(call, key))));
  }

  /** {@code relative}, taken as starting in this module. */
  public ModuleInstance resolve(ModuleInstance relative) {
    List<Step> joined = new ArrayList<>(steps);
    joined.addAll(relative.steps);
    return new ModuleInstance(joined);
  }

  public ModuleInstance parent() {
    return new ModuleInstance(steps.subList(0, steps.size() - 1));
  }

  public ModulePath path() {
    if (isRoot()) {
      return ModulePath.ROOT;
    }
    // No stream, here or in the text: each object needs both several times.
    String[] calls = new String[steps.size()];
    for (int i = 0; i < calls.length; i++) {
      calls[i] = steps.get(i).call;
    }
    return new ModulePath(List.of(calls));
  }

  /** {@code name} as it is addressed from the root module. */
  public String qualify(Object name) {
    return isRoot() ? name.toString() : this + "." + name;
  }

  /** Shallower modules come first, as in listings of state. */
  @Override
  public int compareTo(ModuleInstance other) {
    int order = Integer.compare(steps.size(), other.steps.size());
    for (int i = 0; order == 0 && i < steps.size(); i++) {
      order = NameMap.ORDER.compare(steps.get(i).call, other.steps.get(i).call);
      if (order == 0) {
        order = steps.get(i).key.compareTo(other.steps.get(i).key);
      }
    }
    return order;
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < steps.size(); i++) {
      text.append(i == 0 ? "" : ".").append(steps.get(i));
    }
    return text.toString();
  }
}
