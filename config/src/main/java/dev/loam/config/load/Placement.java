package dev.loam.config.load;

import dev.loam.config.blocks.WrittenCall;
import dev.loam.config.blocks.WrittenModule;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.ProviderName;
import dev.loam.config.tree.ProviderRequirement;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ProviderSource;
import org.jspecify.annotations.Nullable;

/** A folder's module at one place in the tree. */
record Placement(ModulePath path, WrittenModule module, @Nullable Caller caller) {
  /** The module and the block that call a child. */
  record Caller(Placement parent, WrittenCall call) {}

  ModuleConfig content() {
    return module.content();
  }

  /** What a local name means here. A name that the module never uses means nothing. */
  @Nullable ProviderSource source(ProviderName name) {
    ProviderRequirement requirement = content().requirements().get(name.localName());
    return requirement == null ? null : requirement.source();
  }
}
