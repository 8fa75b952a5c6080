package dev.loam.views.json;

import static java.util.Objects.requireNonNull;

import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.ProviderBlock;
import dev.loam.config.tree.ProviderName;
import dev.loam.config.tree.ProviderRequirement;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ProviderSource;
import dev.loam.values.NameMap;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The provider configurations of a JSON plan. One that a module only inherits goes by the key of
 * its origin.
 */
final class ProviderConfigKeys {
  /** A configuration, with its block if it has one. */
  record Entry(
      ModuleConfig module, String name, ProviderSource source, @Nullable ProviderBlock block) {}

  private final SortedMap<String, Entry> own = new TreeMap<>(NameMap.ORDER);
  private final Map<String, String> origins = new HashMap<>();

  ProviderConfigKeys(Configuration configuration) {
    for (ModuleConfig module : configuration.modules().values()) {
      ModulePath path = module.path();
      module
          .providers()
          .forEach(block ->
              add(
                  block.name(),
                  new Entry(module, block.name().localName(), block.address().source(), block),
                  null));
      if (!path.isRoot()) {
        configuration
            .call(path)
            .providers()
            .forEach((inner, outer) -> {
              String origin = origins.get(key(path.parent(), outer));
              if (origin != null) {
                origins.putIfAbsent(key(path, inner), origin);
              }
            });
      }
      for (ProviderRequirement required : module.requirements().values()) {
        for (String alias : required.configurationAliases()) {
          ProviderName name = new ProviderName(required.localName(), alias);
          add(name, new Entry(module, required.localName(), required.source(), null), null);
        }
        ProviderName name = new ProviderName(required.localName(), null);
        add(
            name,
            new Entry(module, required.localName(), required.source(), null),
            path.isRoot() ? null : origins.get(key(path.parent(), name)));
      }
    }
  }

  SortedMap<String, Entry> entries() {
    return own;
  }

  String of(ModulePath module, ProviderName name) {
    return origins.getOrDefault(key(module, name), key(module, name));
  }

  private void add(ProviderName name, Entry entry, @Nullable String inherited) {
    String key = key(entry.module.path(), name);
    if (origins.containsKey(key)) {
      return;
    }
    if (inherited != null && requireNonNull(own.get(inherited)).source.equals(entry.source)) {
      origins.put(key, inherited);
    } else {
      origins.put(key, key);
      own.put(key, entry);
    }
  }

  static String key(ModulePath module, ProviderName name) {
    return module.isRoot() ? name.toString() : module + ":" + name;
  }
}
