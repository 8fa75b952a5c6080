package dev.loam.config.blocks;

import dev.loam.config.tree.Import;
import dev.loam.config.tree.ProviderName;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Content;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ResourceName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads import blocks. */
final class ImportBlocks {
  private static final String INVALID = "Invalid import block";
  private static final BodySchema SCHEMA =
      BodySchema.builder()
          .required("to")
          .optional("id", "identity", "for_each", "provider")
          .build();

  private ImportBlocks() {}

  static List<Import> read(
      List<Block> blocks,
      Requirements requirements,
      Set<ResourceName> declared,
      Diagnostics diagnostics) {
    List<Import> imports = new ArrayList<>();
    Map<String, Range> targets = new HashMap<>();
    for (Block block : blocks) {
      Content content = block.body().content(SCHEMA, diagnostics);
      if ((content.attribute("id") == null) == (content.attribute("identity") == null)) {
        diagnostics.error(INVALID, "It needs either id or identity, and not both.", block.header());
      }
      Expression to = content.expression("to");
      if (to == null) {
        continue;
      }
      Traversal fixed = Expressions.asTraversal(to);
      Range earlier = fixed == null ? null : targets.putIfAbsent(fixed.toString(), block.header());
      if (earlier != null) {
        diagnostics.error(
            "Duplicate import",
            fixed + " is already imported by the block at " + earlier + ".",
            to.range());
      }
      Stream.ofNullable(read(block, content, to, requirements, declared, diagnostics))
          .forEach(imports::add);
    }
    return List.copyOf(imports);
  }

  // to = { "module" "." NAME [ "[" key "]" ] "." } TYPE "." NAME [ "[" key "]" ]
  private static @Nullable Import read(
      Block block,
      Content content,
      Expression to,
      Requirements requirements,
      Set<ResourceName> declared,
      Diagnostics diagnostics) {
    KeyedAddress address = new KeyedAddress(to);
    List<String> calls = new ArrayList<>();
    List<Optional<Expression>> moduleKeys = new ArrayList<>();
    while (address.accept("module")) {
      calls.add(Objects.requireNonNullElse(address.name(), ""));
      moduleKeys.add(Optional.ofNullable(address.key()));
    }
    ResourceName name = address.resource();
    Expression key = address.key();
    if (name == null || !address.atEnd() || calls.contains("")) {
      diagnostics.error(
          INVALID,
          "\"to\" must be the address of a managed resource's instance, without quotes, as in"
              + " module.site.aws_instance.web[0].",
          to.range());
      return null;
    }
    Expression provider = content.expression("provider");
    if (provider != null && !calls.isEmpty()) {
      diagnostics.error(
          INVALID,
          "A resource in a module gets its provider from the module block, so this block cannot"
              + " name one.",
          provider.range());
    }
    MetaReferences.KeyedProvider keyed =
        provider == null ? null : MetaReferences.keyedProvider(provider, diagnostics);
    ProviderName written = keyed == null ? null : keyed.name();
    ProviderName providerName =
        written == null ? new ProviderName(name.impliedProvider(), null) : written;
    // A resource that has a block brings its own provider, which replaces this one later.
    boolean generated = calls.isEmpty() && !declared.contains(name);
    ProviderAddress configuration =
        generated
            ? requirements.use(providerName, block.header())
            : requirements.address(providerName);
    return new Import(
        new ConfigResource(new ModulePath(calls), name),
        List.copyOf(moduleKeys),
        key,
        content.expression("id"),
        content.expression("identity"),
        content.expression("for_each"),
        configuration,
        written,
        generated && keyed != null ? keyed.key() : null,
        provider == null ? block.header() : provider.range(),
        to.range(),
        block.header());
  }
}
