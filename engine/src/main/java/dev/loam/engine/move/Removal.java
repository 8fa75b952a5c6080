package dev.loam.engine.move;

import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.Removed;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.Target;
import org.jspecify.annotations.Nullable;

/** A {@code removed} block, with the module that declares it. */
public record Removal(ModuleConfig module, Removed block) {
  /** The block that covers a resource, preferring one that names it. */
  public static @Nullable Removal of(Configuration configuration, ConfigResource resource) {
    Removal found = null;
    for (ModuleConfig module : configuration.modules().values()) {
      for (Removed block : module.removals()) {
        Target from = block.from();
        if (new Target(
                    ModuleInstance.unkeyed(module.path()).resolve(from.module()),
                    from.resource(),
                    InstanceKey.NONE)
                .touches(resource)
            && (found == null || from.resource() != null)) {
          found = new Removal(module, block);
        }
      }
    }
    return found;
  }
}
