package dev.loam.config.blocks;

import dev.loam.config.tree.BackendBlock;
import dev.loam.config.tree.Dialect;
import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.model.Phrase;
import dev.loam.model.Product;
import dev.loam.model.version.Version;
import dev.loam.model.version.VersionConstraint;
import dev.loam.values.NameMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers the settings of a module's terraform blocks, file by file. */
final class TerraformBlocks {
  private static final BodySchema SCHEMA =
      BodySchema.builder()
          .optional("required_version", "experiments", "language")
          .block("required_providers")
          .block("backend", "type")
          .block("provider_meta", "provider")
          .block("cloud")
          .block("encryption")
          .block("state_store", "type")
          .build();

  private final Requirements requirements;
  private final Diagnostics diagnostics;
  private final List<Expression> requiredVersions = new ArrayList<>();
  private final Map<String, Block> singles = new HashMap<>();
  private final Map<String, Body> providerMeta = new HashMap<>();
  private final List<Block> encryption = new ArrayList<>();
  private @Nullable BackendBlock backend;

  TerraformBlocks(Requirements requirements, Diagnostics diagnostics) {
    this.requirements = requirements;
    this.diagnostics = diagnostics;
  }

  void addFile(List<Block> blocks, boolean override) {
    List<Expression> versions = new ArrayList<>();
    for (Block block : blocks) {
      BlockSettings settings = BlockSettings.of(block.body(), SCHEMA, diagnostics);
      settings.refuseUnsupported("cloud", "state_store");
      for (Attribute argument : settings.content().attributes().values()) {
        Expression value = argument.expression();
        if (argument.name().equals("required_version")) {
          versions.add(value);
        } else if (argument.name().equals("language")
            ? !"TF2021".equals(Expressions.asKeyword(value))
            : !List.of().equals(Expressions.asList(value))) {
          BlockSettings.unsupported(
              "language experiments, or editions other than TF2021", value.range(), diagnostics);
        }
      }
      settings.content().blocks().forEach(nested -> add(nested, override));
    }
    if (override && !versions.isEmpty()) {
      requiredVersions.clear();
    }
    requiredVersions.addAll(versions);
  }

  private void add(Block block, boolean override) {
    Block earlier =
        singles.putIfAbsent(
            block.type().equals("provider_meta")
                ? "provider_meta." + block.labels().getFirst()
                : block.type(),
            block);
    if (earlier != null && !override) {
      diagnostics.error(
          "Duplicate " + block.type() + " block",
          "A module may have only one, and this module's is at " + earlier.header() + ".",
          block.header());
    }
    switch (block.type()) {
      case "required_providers" ->
          block.body().attributes(diagnostics).values().forEach(requirements::declare);
      case "backend" ->
          backend = new BackendBlock(block.labels().getFirst(), block.body(), block.header());
      case "encryption" -> encryption.add(block);
      case "provider_meta" -> providerMeta.put(block.labels().getFirst(), block.body());
      default -> {}
    }
  }

  /**
   * Reports into the given collector, because a version that is not met explains all other errors.
   */
  void checkVersion(Dialect dialect, Diagnostics unmet) {
    List<String> levels =
        dialect == Dialect.OPENTOFU
            ? List.of(Product.COMPATIBLE_VERSION, Product.OPENTOFU_VERSION)
            : List.of(Product.COMPATIBLE_VERSION);
    for (Expression expression : requiredVersions) {
      String text = Requirements.constraint(expression, diagnostics);
      if (text != null
          && levels.stream()
              .map(Version::parse)
              .noneMatch(VersionConstraint.parse(text)::allowsModule)) {
        unmet.error(
            Phrase.UNSUPPORTED_VERSION.toString(),
            "This module asks for "
                + Literals.quote(text)
                + ", and loam "
                + Product.VERSION
                + " is compatible with Terraform "
                + String.join(" and OpenTofu ", levels)
                + ".",
            expression.range());
      }
    }
  }

  NameMap<Body> providerMeta() {
    return NameMap.copyOf(providerMeta);
  }

  @Nullable BackendBlock backend() {
    return backend;
  }

  List<Block> encryption() {
    return List.copyOf(encryption);
  }
}
