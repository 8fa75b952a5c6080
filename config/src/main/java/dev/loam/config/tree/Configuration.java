package dev.loam.config.tree;

import static java.util.Objects.requireNonNull;

import dev.loam.hcl.source.SourceFile;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ProviderAddress;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * A root module and all the modules it calls.
 *
 * @param modules parents before their children
 * @param files every file that was read, named relative to the working folder
 * @param tested whether a test runs it, in which case the root module may be one made to be called
 */
public record Configuration(
    SequencedMap<ModulePath, ModuleConfig> modules,
    List<SourceFile> files,
    Dialect dialect,
    boolean tested) {
  public Configuration(
      SequencedMap<ModulePath, ModuleConfig> modules, List<SourceFile> files, Dialect dialect) {
    this(modules, files, dialect, false);
  }

  public ModuleConfig root() {
    return module(ModulePath.ROOT);
  }

  public ModuleConfig module(ModulePath path) {
    return requireNonNull(modules.get(path), "module");
  }

  /** The block that calls a child module. */
  public ModuleCall call(ModulePath path) {
    return requireNonNull(module(path.parent()).calls().get(path.calls().getLast()), "call");
  }

  /** Whether a call on the way to the module silences warnings about what its expressions use. */
  public boolean ignoresDeprecationsIn(ModulePath path) {
    return !path.isRoot()
        && (call(path).ignoresNestedDeprecations() || ignoresDeprecationsIn(path.parent()));
  }

  public @Nullable Resource resource(ConfigResource address) {
    ModuleConfig module = modules.get(address.module());
    return module == null ? null : module.resources().get(address.name());
  }

  /** An apply checks such a block's instances even where they do not change. */
  public boolean hasConditions(ConfigResource address) {
    return resource(address) instanceof Resource block && block.lifecycle().hasConditions();
  }

  /** Whether the provider configuration has a block, or needs none. */
  public boolean canConfigure(ProviderAddress address) {
    return provider(address) != null || (address.alias() == null && address.module().isRoot());
  }

  /**
   * The block behind a provider configuration. The root's default configuration need not have one.
   */
  public @Nullable ProviderBlock provider(ProviderAddress address) {
    ModuleConfig module = modules.get(address.module());
    return module == null
        ? null
        : module.providers().stream()
            .filter(block -> block.address().equals(address.configuration()))
            .findFirst()
            .orElse(null);
  }
}
