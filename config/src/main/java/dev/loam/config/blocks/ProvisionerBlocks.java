package dev.loam.config.blocks;

import dev.loam.config.tree.ProvisionerBlock;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Traversal;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the provisioner and connection blocks of a resource or of a removed block. */
final class ProvisionerBlocks {
  private static final BodySchema SCHEMA =
      BodySchema.builder()
          .optional("when", "on_failure")
          .block("connection")
          .block("lifecycle")
          .block("_")
          .build();

  private ProvisionerBlocks() {}

  static List<ProvisionerBlock> read(BlockSettings owner) {
    Block shared = owner.single("connection");
    return owner.content().blocks("provisioner").stream()
        .map(block -> read(block, shared, owner.diagnostics()))
        .toList();
  }

  private static ProvisionerBlock read(
      Block block, @Nullable Block shared, Diagnostics diagnostics) {
    Body.Partial partial = block.body().partialContent(SCHEMA, diagnostics);
    BlockSettings settings = new BlockSettings(partial.content(), diagnostics);
    settings.refuseReserved("lifecycle");
    List<Body> connections =
        Stream.concat(Stream.ofNullable(shared), Stream.ofNullable(settings.single("connection")))
            .map(Block::body)
            .toList();
    ProvisionerBlock provisioner =
        new ProvisionerBlock(
            block.labels().getFirst(),
            settings.withEscaped(partial.remaining()),
            connections,
            settings.choice("when", "create", "destroy"),
            settings.choice("on_failure", "fail", "continue"),
            block.header());
    if (provisioner.onDestroy()) {
      checkDestroyTime(provisioner.body(), diagnostics);
      connections.forEach(connection -> checkDestroyTime(connection, diagnostics));
    }
    return provisioner;
  }

  private static void checkDestroyTime(Body body, Diagnostics diagnostics) {
    for (Traversal reference : body.references()) {
      boolean allowed =
          switch (reference.root()) {
            case "self", "path", "terraform", "tofu" -> true;
            case "count" -> "index".equals(reference.attributeAt(0));
            case "each" -> "key".equals(reference.attributeAt(0));
            default -> false;
          };
      if (!allowed) {
        diagnostics.error(
            "Invalid reference at destroy time",
            "Other objects may be gone by then, so a destroy-time provisioner and its connection"
                + " may refer only to self, count.index, each.key, path and terraform. Keep the"
                + " value in an attribute of this resource.",
            reference.range());
      }
    }
  }
}
