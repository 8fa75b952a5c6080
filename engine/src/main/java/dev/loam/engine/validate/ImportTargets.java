package dev.loam.engine.validate;

import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Dialect;
import dev.loam.config.tree.Import;
import dev.loam.config.tree.Repetition;
import dev.loam.config.tree.Resource;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Expression;
import dev.loam.values.NumberValue;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import org.jspecify.annotations.Nullable;

/** What can be told of an import's target from the text. OpenTofu leaves all of it to the plan. */
final class ImportTargets {
  private ImportTargets() {}

  static void check(Configuration configuration, Diagnostics diagnostics) {
    if (configuration.dialect() != Dialect.TERRAFORM) {
      return;
    }
    for (Import block : configuration.root().imports()) {
      if (configuration.resource(block.resource()) instanceof Resource resource) {
        if (block.forEach() == null
            && misfit(block.key(), resource.repetition()) instanceof String why) {
          diagnostics.error(
              "Wrong key for the import's target", block.resource() + why, block.targetRange());
        }
      } else if (!block.resource().module().isRoot()
          || (block.key() != null && block.forEach() == null)) {
        // Configuration is generated only in the root module, and with no key.
        diagnostics.error(
            "Nothing to import into",
            "The configuration has no " + block.resource() + ".",
            block.targetRange());
      }
    }
  }

  private static @Nullable String misfit(@Nullable Expression key, Repetition repetition) {
    Value written = key instanceof Expression.Literal(Value value, _) ? value : Value.DYNAMIC;
    if (repetition instanceof Repetition.Count) {
      return key == null || written instanceof StringValue
          ? " has count, so name an instance by its number, as in [0]."
          : null;
    }
    if (repetition instanceof Repetition.ForEach) {
      return key == null || written instanceof NumberValue
          ? " has for_each, so name an instance by its key, as in [\"a\"]."
          : null;
    }
    return key == null ? null : " has neither count nor for_each, so leave the key out.";
  }
}
