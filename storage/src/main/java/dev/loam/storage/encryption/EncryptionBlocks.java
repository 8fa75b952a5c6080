package dev.loam.storage.encryption;

import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.Suggestions;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Content;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Overlay;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.convert.Conversions;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The blocks inside several {@code encryption} blocks, each merged over its earlier namesakes. */
final class EncryptionBlocks {
  /** A {@code state} or {@code plan} block, a fallback, or their like for remote states. */
  record Target(
      Block block, boolean enforced, @Nullable Expression method, @Nullable Target fallback) {
    /** What is once enforced stays so. */
    Target under(Target top) {
      return new Target(
          top.block,
          enforced || top.enforced,
          top.method == null ? method : top.method,
          top.fallback == null ? fallback : top.fallback);
    }
  }

  private static final BodySchema SCHEMA =
      BodySchema.builder()
          .block("key_provider", "type", "name")
          .block("method", "type", "name")
          .block("state")
          .block("plan")
          .block("remote_state_data_sources")
          .build();
  private static final BodySchema REMOTE =
      BodySchema.builder().block("default").block("remote_state_data_source", "name").build();

  private final Map<String, Block> named = new LinkedHashMap<>();
  private final Map<String, Target> targets = new HashMap<>();
  private final Map<String, Target> remotes = new LinkedHashMap<>();
  private final List<Block> blocks;
  private final Diagnostics diagnostics;

  EncryptionBlocks(List<Block> blocks, Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
    this.blocks = blocks;
    blocks.forEach(block -> distinct(block.body().content(SCHEMA, diagnostics)).forEach(this::add));
  }

  private void add(Block block) {
    switch (block.type()) {
      case "key_provider", "method" -> {
        if (!block.labels().stream().allMatch(Hcl::isIdentifier)) {
          diagnostics.error(
              "Invalid name",
              "A type or a name starts with a letter, and holds only letters, digits, dashes and"
                  + " underscores.",
              block.header());
        }
        named.merge(
            address(block),
            block,
            (base, top) ->
                new Block(
                    base.type(),
                    base.labels(),
                    base.labelRanges(),
                    Overlay.of(base.body(), top.body()),
                    base.header()));
      }
      case "remote_state_data_sources" ->
          distinct(block.body().content(REMOTE, diagnostics)).forEach(this::add);
      case "remote_state_data_source" ->
          remotes.merge(block.labels().getFirst(), read(block), Target::under);
      default -> targets.merge(block.type(), read(block), Target::under);
    }
  }

  private Target read(Block block) {
    BodySchema.Builder schema = BodySchema.builder().optional("method").block("fallback");
    if (block.type().equals("state") || block.type().equals("plan")) {
      schema.optional("enforced");
    }
    Content content = block.body().content(schema.build(), diagnostics);
    return new Target(
        block,
        content.expression("enforced") instanceof Expression enforced && isTrue(enforced),
        content.expression("method"),
        distinct(content).stream().findFirst().map(this::read).orElse(null));
  }

  private boolean isTrue(Expression expression) {
    try {
      return Conversions.convert(
              Evaluator.evaluate(expression, Scope.CONSTANT, diagnostics), Type.BOOL)
          .equals(Value.of(true));
    } catch (ValueException e) {
      diagnostics.error(
          "Wrong type of argument", "\"enforced\" must be true or false.", expression.range());
      return false;
    }
  }

  private Collection<Block> distinct(Content content) {
    Map<String, Block> seen = new LinkedHashMap<>();
    for (Block block : content.blocks()) {
      if (seen.putIfAbsent(address(block), block) instanceof Block first) {
        diagnostics.error(
            "Duplicate " + block.type() + " block",
            address(block) + " is already declared at " + first.header() + ".",
            block.header());
      }
    }
    return seen.values();
  }

  /** Such as {@code method.aes_gcm.main}. */
  static String address(Block block) {
    return Stream.concat(Stream.of(block.type()), block.labels().stream())
        .collect(Collectors.joining("."));
  }

  /** The key provider or the method that a reference starts with. */
  Block find(Traversal reference) {
    String address = reference.prefix(Math.min(2, reference.steps().size())).toString();
    if (named.get(address) instanceof Block block) {
      return block;
    }
    throw new DiagnosticException(
        Diagnostic.error(
            "No such " + reference.root() + " block",
            "Neither the encryption block nor TF_ENCRYPTION declares "
                + address
                + "."
                + Suggestions.hint(address, named.keySet()),
            reference.range()));
  }

  @Nullable Target target(String type) {
    return targets.get(type);
  }

  /** Where a fault of the whole is reported. */
  Range header() {
    return blocks.getFirst().header();
  }

  Map<String, Target> remotes() {
    return remotes;
  }

  @Nullable Block unencrypted() {
    return named.values().stream().filter(EncryptionBlocks::isUnencrypted).findFirst().orElse(null);
  }

  static boolean isUnencrypted(Block block) {
    return block.type().equals("method") && block.labels().getFirst().equals("unencrypted");
  }
}
