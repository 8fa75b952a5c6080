package dev.loam.config.load;

import dev.loam.config.blocks.WrittenCall;
import dev.loam.config.blocks.WrittenProvider;
import dev.loam.config.tree.ProviderBlock;
import dev.loam.config.tree.ProviderKey;
import dev.loam.config.tree.ProviderName;
import dev.loam.config.tree.Resource;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.address.ResourceName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Follows a module's name for a provider configuration to the block, or default, behind it. */
record ProviderResolution(String defaultRegistry) {
  ProviderSource source(Placement place, ProviderName name) {
    ProviderSource source = place.source(name);
    return source == null ? ProviderSource.implied(name.localName(), defaultRegistry) : source;
  }

  /** A configuration, and the key with which a module block on the way to it picks an instance. */
  record Found(ProviderAddress address, @Nullable ProviderKey passedKey) {}

  /** An alias that leads nowhere gives an address at which there is no block. */
  Found resolve(Placement place, ProviderName name) {
    return resolve(place, source(place, name), name.alias());
  }

  private Found resolve(Placement place, ProviderSource source, @Nullable String alias) {
    Found here = new Found(new ProviderAddress(place.path(), source, alias), null);
    Placement.Caller caller = place.caller();
    if (caller == null) {
      return here;
    }
    if (passed(place, source, alias) instanceof WrittenCall.Passed passed) {
      Found above = resolve(caller.parent(), passed.inCaller());
      return passed.key() == null
          ? above
          : new Found(above.address(), new ProviderKey(passed.key(), place.path()));
    }
    // Only a default configuration is inherited.
    return alias != null || block(place, source, null) != null
        ? here
        : resolve(caller.parent(), source, null);
  }

  WrittenCall.@Nullable Passed passed(
      Placement place, ProviderSource source, @Nullable String alias) {
    Placement.Caller caller = place.caller();
    for (WrittenCall.Passed entry :
        caller == null ? List.<WrittenCall.Passed>of() : caller.call().providers()) {
      if (Objects.equals(entry.inChild().alias(), alias)
          && source(place, entry.inChild()).equals(source)) {
        return entry;
      }
    }
    return null;
  }

  static @Nullable WrittenProvider block(
      Placement place, ProviderSource source, @Nullable String alias) {
    ProviderAddress wanted = new ProviderAddress(ModulePath.ROOT, source, alias);
    return place.module().providers().stream()
        .filter(provider -> provider.block().address().equals(wanted))
        .findFirst()
        .orElse(null);
  }

  /** The module's provider blocks, without those that stand for what its caller passes. */
  List<ProviderBlock> blocks(Placement place) {
    List<ProviderBlock> blocks = new ArrayList<>();
    for (WrittenProvider provider : place.module().providers()) {
      ProviderBlock block = provider.block();
      ProviderAddress address = resolve(place, block.name()).address();
      if (address.module().equals(place.path())) {
        blocks.add(
            new ProviderBlock(block.name(), address, block.body(), block.forEach(), block.range()));
      }
    }
    return List.copyOf(blocks);
  }

  SortedMap<ResourceName, Resource> resources(Placement place) {
    Map<ProviderName, Found> resolved = new HashMap<>();
    SortedMap<ResourceName, Resource> resources = new TreeMap<>(place.content().resources());
    resources.replaceAll((_, written) -> {
      Found found = resolved.computeIfAbsent(written.providerName(), name -> resolve(place, name));
      return written.withProvider(
          found.address(),
          written.providerKey() != null ? written.providerKey() : found.passedKey());
    });
    return Collections.unmodifiableSortedMap(resources);
  }
}
