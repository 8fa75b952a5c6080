package dev.loam.config.load;

import dev.loam.config.tree.Dialect;
import dev.loam.config.tree.ModuleCall;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.Repetition;
import dev.loam.config.tree.Resource;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.address.ProviderSource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which dialect a configuration is in, and holds it to that. Nothing else decides. */
final class Dialects {
  private final @Nullable Dialect chosen;
  private final List<String> hidden = new ArrayList<>();

  /** By what is known so far. Once it is OpenTofu's, it stays so. */
  private Dialect dialect;

  Dialects(LoadOptions options) {
    chosen = options.dialect();
    dialect =
        chosen != null
            ? chosen
            : options.defaultRegistry().equals(ProviderSource.TERRAFORM_REGISTRY)
                ? Dialect.TERRAFORM
                : Dialect.OPENTOFU;
  }

  /** The files of a folder that are read, and the dialect that they are read in. */
  record Reading(List<String> names, Dialect dialect) {}

  /**
   * Takes the names of a folder's configuration files. The root module's folder must come first.
   */
  Reading read(String directory, List<String> names, boolean isRoot) {
    Set<String> ofOpenTofu =
        names.stream().filter(Dialects::isOpenTofuFile).collect(Collectors.toSet());
    if (chosen == Dialect.TERRAFORM || ofOpenTofu.isEmpty()) {
      return new Reading(
          names.stream().filter(name -> !ofOpenTofu.contains(name)).toList(), dialect);
    }
    if (isRoot) {
      dialect = Dialect.OPENTOFU;
    }
    List<String> read = new ArrayList<>();
    for (String name : names) {
      if (!ofOpenTofu.contains(name)
          && ofOpenTofu.contains(name.replaceFirst("\\.tf(\\.json|)$", ".tofu$1"))) {
        hidden.add(Path.of(directory, name).normalize().toString());
      } else {
        read.add(name);
      }
    }
    return new Reading(read, Dialect.OPENTOFU);
  }

  /** The dialect of the whole configuration, once every module has been read. */
  Dialect settle(Collection<ModuleConfig> modules, Diagnostics diagnostics) {
    if (chosen == null && modules.stream().anyMatch(Dialects::needsOpenTofu)) {
      dialect = Dialect.OPENTOFU;
    }
    if (dialect == Dialect.TERRAFORM) {
      checkTerraform(modules, diagnostics);
    }
    return dialect;
  }

  /** Whether Terraform would pass over a file of this name, as one that is for OpenTofu. */
  private static boolean isOpenTofuFile(String name) {
    return name.endsWith(".tofu") || name.endsWith(".tofu.json");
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
  private void checkTerraform(Collection<ModuleConfig> modules, Diagnostics diagnostics) {
    if (!hidden.isEmpty()) {
      diagnostics.warning(
          "A module's .tofu files are in use",
          "They take the place of "
              + String.join(", ", hidden)
              + ", which Terraform would read. Set LOAM_DIALECT to terraform or opentofu to say"
              + " which you mean.",
          null);
    }
    modules.stream()
        .flatMap(module -> module.resources().values().stream())
        .flatMap(resource -> Stream.ofNullable(resource.lifecycle().preventDestroy()))
        .filter(setting ->
            !(setting instanceof Expression.Literal)
                && !isOpenTofuFile(setting.range().file().name()))
        .forEach(setting ->
            diagnostics.error(
                "prevent_destroy is not a constant",
                "Only OpenTofu's dialect lets it use variables, and nothing here says that this"
                    + " configuration is OpenTofu's. Write true or false, rename the file to end in"
                    + " .tofu, or set LOAM_DIALECT=opentofu.",
                setting.range()));
  }
}
