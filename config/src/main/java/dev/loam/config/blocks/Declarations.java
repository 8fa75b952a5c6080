package dev.loam.config.blocks;

import dev.loam.config.tree.Local;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.Suggestions;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Content;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Names;
import dev.loam.values.NameMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The top-level blocks of a module's files, by kind and name, with the overrides matched to them.
 */
final class Declarations {
  private static final BodySchema FILE =
      BodySchema.builder()
          .block("terraform")
          .block("provider", "name")
          .block("variable", "name")
          .block("locals")
          .block("output", "name")
          .block("module", "name")
          .block("resource", "type", "name")
          .block("data", "type", "name")
          .block("ephemeral", "type", "name")
          .block("moved")
          .block("removed")
          .block("import")
          .block("check", "name")
          .block("action", "type", "name")
          .build();
  private static final BodySchema QUERY_FILE =
      BodySchema.builder()
          .block("provider", "name")
          .block("variable", "name")
          .block("locals")
          .block("list", "type", "name")
          .build();
  private static final BodySchema NOT_OVERRIDABLE =
      BodySchema.builder()
          .optional("depends_on")
          .block("validation")
          .block("precondition")
          .block("lifecycle")
          .build();
  private static final BodySchema CONDITIONS =
      BodySchema.builder().block("precondition").block("postcondition").build();

  private final Diagnostics diagnostics;
  private final Map<String, Map<String, Declaration>> named = new HashMap<>();
  private final Map<String, List<Block>> unnamed = new HashMap<>();
  private final Map<String, Local> locals = new HashMap<>();
  private final TerraformBlocks terraform;

  Declarations(TerraformBlocks terraform, Diagnostics diagnostics) {
    this.terraform = terraform;
    this.diagnostics = diagnostics;
  }

  /** Override files must come after all the others. */
  void addFile(Body file, boolean override) {
    addContent(file.content(FILE, diagnostics), override);
  }

  void addQueryFile(Body file) {
    addContent(file.content(QUERY_FILE, diagnostics), false);
  }

  private void addContent(Content content, boolean override) {
    terraform.addFile(content.blocks("terraform"), override);
    for (Block block : content.blocks()) {
      switch (block.type()) {
        case "terraform" -> {}

        case "locals" ->
            block
                .body()
                .attributes(diagnostics)
                .values()
                .forEach(attribute -> addLocal(attribute, override));
        case "moved", "removed", "import", "check" -> {
          if (override) {
            refuseOverride(block.type() + " blocks", block.header());
          } else if (block.labels().isEmpty()) {
            unnamed.computeIfAbsent(block.type(), _ -> new ArrayList<>()).add(block);
          } else {
            add(block);
          }
        }
        default -> {
          if (override) {
            override(block);
          } else {
            add(block);
          }
        }
      }
    }
  }

  /** Gives the new declaration, or null if its name is taken. */
  @Nullable Declaration add(Block block) {
    for (int i = 0; i < block.labels().size(); i++) {
      checkName(block.labels().get(i), block.labelRanges().get(i));
    }
    Declaration declaration = new Declaration(block);
    Declaration earlier = ofKind(block.type()).putIfAbsent(key(block), declaration);
    if (earlier == null) {
      return declaration;
    }
    String advice =
        block.type().equals("provider")
            ? "Give each further configuration its own alias."
            : "Rename or remove one of the two.";
    diagnostics.error(
        "Duplicate " + block.type() + " block",
        "\"" + key(block) + "\" is already declared at " + earlier.range() + ". " + advice,
        block.header());
    return null;
  }

  private void override(Block block) {
    Map<String, Declaration> ofKind = ofKind(block.type());
    String key = key(block);
    Declaration base = ofKind.get(key);
    if (base != null) {
      base.overrides().add(block);
      checkOverride(block);
    } else if (block.type().equals("provider") && key.equals(block.labels().getFirst())) {
      // A provider's default configuration exists even without a block.
      add(block);
    } else {
      nothingToOverride(block.type() + " block", key, ofKind.keySet(), block.header());
    }
  }

  private void checkOverride(Block block) {
    Content content = block.body().partialContent(NOT_OVERRIDABLE, new Diagnostics()).content();
    Expression dependsOn = content.expression("depends_on");
    if (dependsOn != null) {
      refuseOverride("depends_on", dependsOn.range());
    }
    List<Block> conditions =
        new ArrayList<>(
            content.blocks(block.type().equals("variable") ? "validation" : "precondition"));
    for (Block lifecycle : content.blocks("lifecycle")) {
      conditions.addAll(
          lifecycle.body().partialContent(CONDITIONS, new Diagnostics()).content().blocks());
    }
    conditions.forEach(
        condition -> refuseOverride(condition.type() + " blocks", condition.header()));
  }

  private void addLocal(Attribute attribute, boolean override) {
    String name = attribute.name();
    checkName(name, attribute.nameRange());
    Local earlier = locals.get(name);
    if (override && earlier == null) {
      nothingToOverride("local value", name, locals.keySet(), attribute.range());
    } else if (!override && earlier != null) {
      diagnostics.error(
          "Duplicate local value",
          "\""
              + name
              + "\" is already defined at "
              + earlier.range()
              + ". Rename or remove one of the two.",
          attribute.range());
    } else {
      locals.put(name, new Local(name, attribute.expression(), attribute.range()));
    }
  }

  private void checkName(String name, Range range) {
    if (!Names.isIdentifier(name)) {
      diagnostics.error(
          "Invalid name",
          "A name starts with a letter or an underscore, and goes on with letters, digits,"
              + " underscores and dashes.",
          range);
    }
  }

  private void refuseOverride(String what, Range range) {
    diagnostics.error(
        "Not allowed in an override file",
        "An override file cannot hold " + what + ". Write this in an ordinary file.",
        range);
  }

  private void nothingToOverride(String kind, String name, Set<String> known, Range range) {
    diagnostics.error(
        "Nothing to override",
        "An override file can only change what an ordinary file declares, and none has a "
            + kind
            + " \""
            + name
            + "\"."
            + Suggestions.hint(name, known),
        range);
  }

  private static String key(Block block) {
    String alias = block.type().equals("provider") ? ProviderBlocks.alias(block.body()) : null;
    return String.join(".", block.labels()) + (alias == null ? "" : "." + alias);
  }

  private Map<String, Declaration> ofKind(String type) {
    return named.computeIfAbsent(type, _ -> new LinkedHashMap<>());
  }

  List<Declaration> named(String type) {
    return List.copyOf(ofKind(type).values());
  }

  List<Block> unnamed(String type) {
    return unnamed.getOrDefault(type, List.of());
  }

  NameMap<Local> locals() {
    return NameMap.copyOf(locals);
  }
}
