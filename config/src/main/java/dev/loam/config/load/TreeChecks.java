package dev.loam.config.load;

import dev.loam.config.blocks.WrittenCall;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Dialect;
import dev.loam.config.tree.Import;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.Output;
import dev.loam.config.tree.ProviderName;
import dev.loam.config.tree.Removed;
import dev.loam.config.tree.Resource;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.Suggestions;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.address.ResourceName;
import java.util.List;

/** Checks across modules that must hold before a run, but not before installing. */
record TreeChecks(
    Configuration configuration, ProviderResolution providers, Diagnostics diagnostics) {
  void run(Placement place) {
    ModuleConfig module = configuration.module(place.path());
    for (Resource resource : module.resources().values()) {
      requireProvider(resource.provider(), resource.providerName(), resource.range());
    }
    for (WrittenCall call : place.module().calls()) {
      call.providers().forEach(entry -> checkPassed(place, entry));
    }
    module.removals().forEach(removed -> requireGone(removed, place.path()));
    module.imports().forEach(this::checkProvider);
    if (place.path().isRoot() && configuration.dialect() == Dialect.TERRAFORM) {
      module.outputs().values().forEach(this::refuseDeprecated);
    }
  }

  private void checkPassed(Placement place, WrittenCall.Passed entry) {
    ProviderName name = entry.inCaller();
    ProviderAddress address = providers.resolve(place, name).address();
    requireProvider(address, name, entry.range());
    if (name.alias() == null && !holdsDefault(place, address.source())) {
      diagnostics.error(
          "Module passes on a provider that it does not have",
          place.path().isRoot()
              ? "The root module has neither a default provider block for %s nor an entry for it in required_providers. Add one."
                  .formatted(name)
              : "Only a configuration that %s was given by name can be passed on. Add %s to the providers argument of its call."
                  .formatted(place.path(), name),
          entry.range());
    }
  }

  /** Resources inherit a default configuration, but a providers argument does not. */
  private boolean holdsDefault(Placement place, ProviderSource source) {
    return configuration.provider(new ProviderAddress(place.path(), source, null)) != null
        || (place.path().isRoot()
            ? place.content().requirements().values().stream()
                .anyMatch(required -> required.declared() && required.source().equals(source))
            : providers.passed(place, source, null) != null);
  }

  private void refuseDeprecated(Output output) {
    if (output.deprecated() != null) {
      diagnostics.error(
          "Deprecated output in the root module",
          "Nothing calls the root module, so nobody would be warned. Remove the argument."
              + " OpenTofu's dialect allows it.",
          output.deprecatedRange());
    }
  }

  private void requireProvider(ProviderAddress address, ProviderName name, Range range) {
    String alias = address.alias();
    if (alias == null || configuration.provider(address) != null) {
      return;
    }
    List<String> known =
        configuration.module(address.module()).providers().stream()
            .map(block -> block.name().toString())
            .toList();
    String advice = address.module().isRoot() ? "" : ", and the module's caller passes none";
    diagnostics.error(
        "No such provider configuration",
        "No provider block for "
            + address.source().display()
            + " has the alias \""
            + alias
            + "\""
            + advice
            + "."
            + Suggestions.hint(name.toString(), known),
        range);
  }

  private void requireGone(Removed removed, ModulePath base) {
    ModulePath path = removed.from().blockFrom(base).module().path();
    ResourceName name = removed.from().resource();
    if (name == null
        ? configuration.modules().containsKey(path)
        : configuration.resource(new ConfigResource(path, name)) != null) {
      diagnostics.error(
          "Removed block for something still declared",
          removed.from() + " is still in the configuration. Delete its block, or this one.",
          removed.range());
    }
  }

  private void checkProvider(Import block) {
    ProviderName written = block.providerName();
    Resource resource = configuration.resource(block.resource());
    if (written != null && resource != null && resource.providerRange().equals(resource.range())) {
      diagnostics.error(
          "Import names a provider, and its resource does not",
          "An import block needs a provider only to generate configuration. Remove it here, or give"
              + " the resource the same argument.",
          block.providerRange());
    } else if (written != null && resource != null && !written.equals(resource.providerName())) {
      diagnostics.error(
          "Import and resource name different providers",
          "The resource uses "
              + resource.providerName()
              + ". An import block needs a provider only to generate configuration, so remove it"
              + " here.",
          block.providerRange());
    } else if (written != null) {
      requireProvider(block.provider(), written, block.range());
    }
  }
}
