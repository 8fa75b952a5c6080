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

  /** An alias that leads nowhere gives an address at which there is no block. */
  ProviderAddress resolve(Placement place, ProviderName name) {
    return resolve(place, source(place, name), name.alias());
  }

  private ProviderAddress resolve(Placement place, ProviderSource source, @Nullable String alias) {
    ProviderAddress here = new ProviderAddress(place.path(), source, alias);
    Placement.Caller caller = place.caller();
    if (caller == null) {
      return here;
    }
    WrittenCall.Passed passed = passed(place, source, alias);
    if (passed != null) {
      return resolve(caller.parent(), passed.inCaller());
    }
    // Only a default configuration is inherited.
    return alias != null || block(place, source, null) != null
        ? here
        : resolve(caller.parent(), source, null);
  }

  /** The key with which a module block on the way to this configuration picks an instance of it. */
  private @Nullable ProviderKey passedKey(
      Placement place, ProviderSource source, @Nullable String alias) {
    Placement.Caller caller = place.caller();
    if (caller == null) {
      return null;
    }
    WrittenCall.Passed passed = passed(place, source, alias);
    if (passed == null) {
      return alias != null || block(place, source, null) != null
          ? null
          : passedKey(caller.parent(), source, null);
    }
    return passed.key() != null
        ? new ProviderKey(passed.key(), place.path())
        : passedKey(
            caller.parent(), source(caller.parent(), passed.inCaller()), passed.inCaller().alias());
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
      ProviderAddress address = resolve(place, block.name());
      if (address.module().equals(place.path())) {
        blocks.add(
            new ProviderBlock(block.name(), address, block.body(), block.forEach(), block.range()));
      }
    }
    return List.copyOf(blocks);
  }

  SortedMap<ResourceName, Resource> resources(Placement place) {
    Map<ProviderName, ProviderAddress> resolved = new HashMap<>();
    SortedMap<ResourceName, Resource> resources = new TreeMap<>(place.content().resources());
    resources.replaceAll((name, written) ->
        new Resource(
            name,
            written.body(),
            written.repetition(),
            written.dependsOn(),
            written.providerName(),
            resolved.computeIfAbsent(written.providerName(), provider -> resolve(place, provider)),
            written.providerKey() != null
                ? written.providerKey()
                : passedKey(
                    place, source(place, written.providerName()), written.providerName().alias()),
            written.providerRange(),
            written.lifecycle(),
            written.provisioners(),
            written.check(),
            written.range()));
    return Collections.unmodifiableSortedMap(resources);
  }
}
