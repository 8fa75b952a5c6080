package dev.loam.config.load;

import dev.loam.config.blocks.WrittenCall;
import dev.loam.config.blocks.WrittenProvider;
import dev.loam.config.tree.Import;
import dev.loam.config.tree.ProviderName;
import dev.loam.config.tree.ProviderRequirement;
import dev.loam.config.tree.Variable;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.Suggestions;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.ProviderSource;
import dev.loam.values.NameMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks that a module block and the module it calls agree. */
record CallChecks(
    Placement child,
    Placement parent,
    WrittenCall call,
    ProviderResolution providers,
    Diagnostics diagnostics) {
  void run() {
    arguments();
    call.providers().forEach(this::passed);
    call.providers().forEach(this::requireDeclared);
    aliases();
    child.module().providers().forEach(this::ownProvider);
    for (Import block : child.content().imports()) {
      diagnostics.error(
          "Import block in a child module",
          "Import blocks work only in the root module. Move it there, and start its address with"
              + " the module's.",
          block.range());
    }
  }

  private void arguments() {
    NameMap<Variable> variables = child.content().variables();
    for (Variable variable : variables.values()) {
      if (variable.defaultValue() == null && !call.arguments().containsKey(variable.name())) {
        diagnostics.error(
            "Missing required argument",
            "The module needs a value for \"" + variable.name() + "\", which has no default.",
            call.range());
      }
    }
    for (Attribute argument : call.arguments().values()) {
      if (!variables.containsKey(argument.name())) {
        diagnostics.error(
            "Unsupported argument",
            "The module has no variable \""
                + argument.name()
                + "\"."
                + Suggestions.hint(argument.name(), variables.keySet()),
            argument.nameRange());
      }
    }
  }

  private void passed(WrittenCall.Passed entry) {
    ProviderName name = entry.inChild();
    ProviderSource wanted = providers.source(child, name);
    ProviderSource given = providers.source(parent, entry.inCaller());
    WrittenProvider own = ProviderResolution.block(child, wanted, name.alias());
    ProviderRequirement requirement = child.content().requirements().get(name.localName());
    boolean declared =
        requirement != null
            && requirement.declared()
            && (name.alias() == null || requirement.configurationAliases().contains(name.alias()));
    if (own != null && !own.empty()) {
      diagnostics.error(
          "Module configures this provider itself",
          name + " is configured at " + own.block().range() + ", so it cannot be passed in.",
          entry.range());
    } else if (!wanted.equals(given)) {
      diagnostics.error(
          "Wrong provider passed to a module",
          "In the module, "
              + name
              + " means "
              + wanted.display()
              + ", but here "
              + entry.inCaller()
              + " means "
              + given.display()
              + ". Give both the same source in required_providers.",
          entry.range());
    } else if (own == null && !declared) {
      diagnostics.warning(
          "Module does not declare this provider",
          "List "
              + name
              + " in the module's required_providers, and any alias in its configuration_aliases.",
          entry.range());
    }
  }

  private void requireDeclared(WrittenCall.Passed entry) {
    ProviderName name = entry.inCaller();
    ProviderRequirement requirement = parent.content().requirements().get(name.localName());
    if (name.alias() == null
        && (requirement == null || !requirement.declared())
        && !configures(parent, providers.source(parent, name), null)) {
      diagnostics.warning(
          "Passed provider is not declared",
          "%s is taken to mean %s. List it in this module's required_providers."
              .formatted(name, providers.source(parent, name).display()),
          entry.range());
    }
  }

  /** An empty block configures nothing. */
  private static boolean configures(
      Placement place, ProviderSource source, @Nullable String alias) {
    return ProviderResolution.block(place, source, alias) instanceof WrittenProvider own
        && !own.empty();
  }

  private void aliases() {
    for (ProviderRequirement requirement : child.content().requirements().values()) {
      for (String alias : requirement.configurationAliases()) {
        if (providers.passed(child, requirement.source(), alias) == null
            && !configures(child, requirement.source(), alias)) {
          diagnostics.error(
              "Missing provider for a module",
              "The module needs the configuration "
                  + new ProviderName(requirement.localName(), alias)
                  + ". Pass one in the providers argument.",
              call.range());
        }
      }
    }
  }

  private void ownProvider(WrittenProvider provider) {
    Range place = provider.block().range();
    if (provider.empty()) {
      diagnostics.warning(
          "Empty provider block in a child module",
          "This form is deprecated. List the provider in required_providers, and any alias in its"
              + " configuration_aliases.",
          place);
      return;
    }
    for (Placement.Caller caller = child.caller();
        caller != null;
        caller = caller.parent().caller()) {
      WrittenCall above = caller.call();
      Stream.concat(
              above.repetition().expressions().stream().map(Expression::range),
              above.dependsOn().stream().map(Traversal::range))
          .findFirst()
          .ifPresent(range ->
              diagnostics.error(
                  "Module with its own provider cannot repeat or wait",
                  "It has a provider block at "
                      + place
                      + ", so it cannot be called with count, for_each or depends_on. Pass it the"
                      + " provider instead.",
                  range));
    }
  }
}
