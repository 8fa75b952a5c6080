package dev.loam.config.blocks;

import dev.loam.config.tree.ProviderBlock;
import dev.loam.config.tree.ProviderName;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Names;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ProviderSource;
import org.jspecify.annotations.Nullable;

/** Reads provider blocks. */
final class ProviderBlocks {
  private static final BodySchema SCHEMA =
      BodySchema.builder()
          .optional("alias", "version", "count", "depends_on", "for_each", "source")
          .block("lifecycle")
          .block("locals")
          .block("_")
          .build();
  private static final BodySchema ALIAS = BodySchema.builder().optional("alias").build();

  private ProviderBlocks() {}

  static @Nullable String alias(Body body) {
    Diagnostics reportedLater = new Diagnostics();
    return new BlockSettings(body.partialContent(ALIAS, reportedLater).content(), reportedLater)
        .text("alias");
  }

  static WrittenProvider read(
      Declaration declaration, Requirements requirements, Diagnostics diagnostics) {
    Body.Partial partial = declaration.body().partialContent(SCHEMA, diagnostics);
    BlockSettings settings = new BlockSettings(partial.content(), diagnostics);
    settings.refuseReserved("lifecycle", "locals");
    checkLocalName(declaration.name(), declaration.range(), diagnostics);
    ProviderName name = new ProviderName(declaration.name(), settings.text("alias"));
    ProviderAddress address = requirements.use(name, declaration.range());
    for (Attribute argument : settings.content().attributes().values()) {
      switch (argument.name()) {
        case "alias" -> {
          if (name.alias() != null && !Names.isIdentifier(name.alias())) {
            diagnostics.error(
                "Invalid alias",
                "An alias must be a name, so that references can spell it.",
                argument.expression().range());
          }
        }
        case "version" -> {
          diagnostics.warning(
              "Version in a provider block",
              "This form is deprecated. Move the constraint to required_providers.",
              argument.expression().range());
          requirements.constrain(name.localName(), argument.expression());
        }
        case "for_each" ->
            checkRepeatable(name.alias() != null, argument.expression(), diagnostics);
        default ->
            diagnostics.error(
                "Reserved argument",
                "A provider block cannot have " + argument.name() + ".",
                argument.nameRange());
      }
    }
    Body body = settings.withEscaped(partial.remaining());
    ProviderBlock block =
        new ProviderBlock(
            name, address, body, settings.content().expression("for_each"), declaration.range());
    return new WrittenProvider(
        block,
        !block.hasSettings()
            && block.forEach() == null
            && settings.content().attribute("version") == null);
  }

  static void checkRepeatable(boolean hasAlias, Expression forEach, Diagnostics diagnostics) {
    if (!hasAlias) {
      diagnostics.error(
          "Provider with for_each has no alias",
          "A default configuration has exactly one instance. Give this block an alias.",
          forEach.range());
    }
  }

  static boolean checkLocalName(String name, Range range, Diagnostics diagnostics) {
    boolean valid =
        ProviderSource.isName(name) && name.codePoints().noneMatch(Character::isUpperCase);
    if (!valid) {
      diagnostics.error(
          "Invalid provider name",
          "A provider's local name holds lower-case letters, digits and single inner dashes, and no"
              + " underscores.",
          range);
    }
    return valid;
  }
}
