package dev.loam.config.blocks;

import dev.loam.config.tree.ProviderName;
import dev.loam.config.tree.ProviderRequirement;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.Suggestions;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.version.VersionConstraint;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The providers that a module needs, by local name: those it declares and those it just uses. */
final class Requirements {
  private static final String INVALID = "Invalid provider requirement";
  private static final List<String> KEYS = List.of("source", "version", "configuration_aliases");

  private final String defaultRegistry;
  private final Diagnostics diagnostics;
  private final Map<String, ProviderRequirement> byName = new LinkedHashMap<>();

  Requirements(String defaultRegistry, Diagnostics diagnostics) {
    this.defaultRegistry = defaultRegistry;
    this.diagnostics = diagnostics;
  }

  /** Reads an entry of {@code required_providers}. It replaces an earlier one of its name. */
  void declare(Attribute entry) {
    String name = entry.name();
    Expression expression = entry.expression();
    ProviderBlocks.checkLocalName(name, expression.range(), diagnostics);
    ProviderSource source = ProviderSource.implied(name, defaultRegistry);
    List<String> aliases = List.of();
    List<Expression.Item> items = Expressions.asMap(expression);
    // Before Terraform 0.13 an entry was just a version constraint.
    Expression version = items == null ? expression : null;
    for (Expression.Item item : items == null ? List.<Expression.Item>of() : items) {
      String key = Objects.requireNonNullElse(Expressions.asKey(item.key()), "");
      switch (key) {
        case "source" -> source = Objects.requireNonNullElse(source(item.value()), source);
        case "version" -> version = item.value();
        case "configuration_aliases" -> aliases = aliases(name, item.value());
        default ->
            diagnostics.error(
                INVALID,
                "An entry may have source, version and configuration_aliases."
                    + Suggestions.hint(key, KEYS),
                item.key().range());
      }
    }
    byName.put(
        name, new ProviderRequirement(name, source, List.of(), aliases, true, expression.range()));
    if (version != null) {
      constrain(name, version);
    }
  }

  private @Nullable ProviderSource source(Expression expression) {
    Value text = BlockSettings.constant("source", expression, Type.STRING, diagnostics);
    try {
      return text == null ? null : ProviderSource.parse(text.asString(), defaultRegistry);
    } catch (DiagnosticException e) {
      e.diagnostics().forEach(error -> diagnostics.add(error.withRange(expression.range())));
      return null;
    }
  }

  private List<String> aliases(String name, Expression list) {
    List<String> aliases = new ArrayList<>();
    for (Expression element : MetaReferences.elements("configuration_aliases", list, diagnostics)) {
      ProviderName alias = MetaReferences.provider(element, diagnostics);
      if (alias != null && !alias.localName().equals(name)) {
        diagnostics.error(
            INVALID,
            "The aliases of this entry must start with \"" + name + ".\".",
            element.range());
      } else if (alias != null && alias.alias() != null) {
        aliases.add(alias.alias());
      }
    }
    return List.copyOf(aliases);
  }

  /** Adds a version constraint to a provider that is already declared or used. */
  void constrain(String name, Expression version) {
    String text = constraint(version, diagnostics);
    if (text != null && !text.isBlank()) {
      byName.computeIfPresent(
          name,
          (_, old) ->
              new ProviderRequirement(
                  name,
                  old.source(),
                  Stream.concat(old.constraints().stream(), Stream.of(text)).toList(),
                  old.configurationAliases(),
                  old.declared(),
                  old.range()));
    }
  }

  /** The text of a well-formed version constraint, or null after an error. */
  static @Nullable String constraint(Expression expression, Diagnostics diagnostics) {
    Value text = BlockSettings.constant("version constraint", expression, Type.STRING, diagnostics);
    if (text == null) {
      return null;
    }
    try {
      VersionConstraint.parse(text.asString());
      return text.asString();
    } catch (DiagnosticException e) {
      e.diagnostics().forEach(error -> diagnostics.add(error.withRange(expression.range())));
      return null;
    }
  }

  /** Notes a use of a provider, and gives its {@link #address}. */
  ProviderAddress use(ProviderName name, Range range) {
    ProviderAddress address = address(name);
    byName.computeIfAbsent(
        name.localName(),
        local ->
            new ProviderRequirement(local, address.source(), List.of(), List.of(), false, range));
    return address;
  }

  /** The address that a configuration would have if this were the root module. */
  ProviderAddress address(ProviderName name) {
    ProviderRequirement requirement = byName.get(name.localName());
    return new ProviderAddress(
        ModulePath.ROOT,
        requirement == null
            ? ProviderSource.implied(name.localName(), defaultRegistry)
            : requirement.source(),
        name.alias());
  }

  NameMap<ProviderRequirement> finish() {
    Map<ProviderSource, String> names = new HashMap<>();
    for (ProviderRequirement requirement : byName.values()) {
      String other = names.putIfAbsent(requirement.source(), requirement.localName());
      if (other != null) {
        diagnostics.warning(
            "Provider with two local names",
            "\""
                + other
                + "\" and \""
                + requirement.localName()
                + "\" both mean "
                + requirement.source().display()
                + ". Use one name, with aliases for several configurations.",
            requirement.range());
      }
    }
    return NameMap.copyOf(byName);
  }
}
