package dev.loam.config.load;

import dev.loam.config.blocks.WrittenCall;
import dev.loam.config.blocks.WrittenModule;
import dev.loam.config.blocks.WrittenProvider;
import dev.loam.config.tree.Import;
import dev.loam.config.tree.ProviderKey;
import dev.loam.config.tree.ProviderName;
import dev.loam.config.tree.Repetition;
import dev.loam.config.tree.Resource;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks that a module uses a key with exactly those of its providers that have for_each. */
record ProviderKeyChecks(WrittenModule module, Diagnostics diagnostics) {
  void run() {
    for (Resource resource : module.content().resources().values()) {
      ProviderKey key = resource.providerKey();
      check(
          resource.providerName(),
          key == null ? null : key.expression(),
          resource.name().isManaged() ? resource.repetition() : new Repetition.Single(),
          resource.providerRange());
    }
    for (WrittenCall call : module.calls()) {
      call.providers()
          .forEach(entry -> check(entry.inCaller(), entry.key(), call.repetition(), entry.range()));
    }
    for (Import block : module.content().imports()) {
      if (block.providerName() instanceof ProviderName name
          && !module.content().resources().containsKey(block.resource().name())) {
        check(name, block.providerKey(), new Repetition.Single(), block.range());
      }
    }
  }

  private void check(ProviderName name, @Nullable Expression key, Repetition user, Range range) {
    Expression instances =
        module.providers().stream()
            .map(WrittenProvider::block)
            .filter(block -> block.name().equals(name))
            .flatMap(block -> Stream.ofNullable(block.forEach()))
            .findFirst()
            .orElse(null);
    if (instances == null && key != null) {
      diagnostics.error(
          "Unexpected provider instance key",
          "This module has no provider block for " + name + " with for_each, so it takes no key.",
          key.range());
    } else if (instances != null && key == null) {
      diagnostics.error(
          "Missing provider instance key",
          "%s has for_each, so name one of its instances, as in %<s[each.key].".formatted(name),
          range);
    } else if (instances != null
        && user instanceof Repetition.ForEach(Expression each)
        && !Expressions.references(each).isEmpty()
        && each.range().text().equals(instances.range().text())) {
      diagnostics.warning(
          "Provider and its objects have the same for_each",
          "Removing an element would remove the instance of "
              + name
              + " that must destroy the objects. Give the provider a collection that can keep a key"
              + " for one more apply.",
          each.range());
    }
  }
}
