package dev.loam.config.load;

import dev.loam.config.tree.Dialect;
import dev.loam.config.tree.ModuleCall;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.Repetition;
import dev.loam.config.tree.Resource;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Expression;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Tells from a configuration's text which dialect it is in, and holds it to that. */
final class Dialects {
  private Dialects() {}

  /** What the names of a folder's files tell. It is all that is known while modules are read. */
  static Dialect ofFiles(List<SourceFile> files) {
    return files.stream().map(SourceFile::name).anyMatch(Dialect::isOpenTofuFile)
        ? Dialect.OPENTOFU
        : Dialect.TERRAFORM;
  }

  /** The dialect of the whole configuration, given what the root module's files told. */
  static Dialect ofTree(Dialect root, Collection<ModuleConfig> modules) {
    return modules.stream().anyMatch(Dialects::needsOpenTofu) ? Dialect.OPENTOFU : root;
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
   * A team that shares the files with Terraform must learn here what it would read otherwise, or
   * refuse.
   */
  static void checkTerraform(
      Collection<ModuleConfig> modules, List<String> hiddenFiles, Diagnostics diagnostics) {
    if (!hiddenFiles.isEmpty()) {
      diagnostics.warning(
          "A module's .tofu files are in use",
          "They take the place of "
              + String.join(", ", hiddenFiles)
              + ", which Terraform would read. Set LOAM_DIALECT to terraform or opentofu to say"
              + " which you mean.",
          null);
    }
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
