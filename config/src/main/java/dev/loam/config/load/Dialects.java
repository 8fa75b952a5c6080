package dev.loam.config.load;

import dev.loam.config.tree.Dialect;
import dev.loam.config.tree.ModuleCall;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.Repetition;
import dev.loam.config.tree.Resource;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Tells from a configuration's text whether it was written for OpenTofu. */
final class Dialects {
  private Dialects() {}

  static Dialect detect(Collection<ModuleConfig> modules, List<String> rootFiles) {
    return rootFiles.stream().anyMatch(Dialect::isOpenTofuFile)
            || modules.stream().anyMatch(Dialects::needsOpenTofu)
        ? Dialect.OPENTOFU
        : Dialect.TERRAFORM;
  }

  private static boolean needsOpenTofu(ModuleConfig module) {
    return !module.encryption().isEmpty()
        || module.providers().stream().anyMatch(block -> block.forEach() != null)
        || Stream.concat(
                module.resources().values().stream().map(Resource::repetition),
                module.calls().values().stream().map(ModuleCall::repetition))
            .anyMatch(Repetition.Enabled.class::isInstance);
  }
}
