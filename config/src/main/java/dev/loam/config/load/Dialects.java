package dev.loam.config.load;

import dev.loam.config.tree.Dialect;
import dev.loam.config.tree.ModuleCall;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.Repetition;
import dev.loam.config.tree.Resource;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Expression;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Tells from a configuration's text which dialect it is in, and holds it to that. */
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

  /**
   * Terraform refuses a computed prevent_destroy, and a team that shares the files must learn that
   * here.
   */
  static void checkTerraform(Collection<ModuleConfig> modules, Diagnostics diagnostics) {
    modules.stream()
        .flatMap(module -> module.resources().values().stream())
        .flatMap(resource -> Stream.ofNullable(resource.lifecycle().preventDestroy()))
        .filter(setting ->
            !(setting instanceof Expression.Literal)
                && !Dialect.isOpenTofuFile(setting.range().file().name()))
        .forEach(setting ->
            diagnostics.error(
                "prevent_destroy is not a constant",
                "Only OpenTofu's dialect lets it use variables, and nothing here says that this"
                    + " configuration is OpenTofu's. Write true or false, rename the file to end in"
                    + " .tofu, or set LOAM_DIALECT=opentofu.",
                setting.range()));
  }
}
