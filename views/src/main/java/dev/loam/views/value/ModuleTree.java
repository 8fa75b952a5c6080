package dev.loam.views.value;

import dev.loam.model.address.ModuleInstance;
import dev.loam.values.NameMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Things grouped by the module instance that holds them, in the order given.
 *
 * @param children by their full addresses
 */
public record ModuleTree<T>(List<T> items, SortedMap<String, ModuleTree<T>> children) {
  private ModuleTree() {
    this(new ArrayList<>(), new TreeMap<>(NameMap.ORDER));
  }

  public static <T> ModuleTree<T> of(Collection<T> items, Function<T, ModuleInstance> moduleOf) {
    ModuleTree<T> root = new ModuleTree<>();
    Map<ModuleInstance, ModuleTree<T>> found = new HashMap<>();
    items.forEach(
        item -> found.computeIfAbsent(moduleOf.apply(item), root::descendant).items.add(item));
    return root;
  }

  private ModuleTree<T> descendant(ModuleInstance module) {
    return module.isRoot()
        ? this
        : descendant(module.parent())
            .children
            .computeIfAbsent(module.toString(), _ -> new ModuleTree<>());
  }
}
