package dev.loam.config.blocks;

import dev.loam.config.tree.Moved;
import dev.loam.config.tree.ProvisionerBlock;
import dev.loam.config.tree.Removed;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.address.ResourceName;
import dev.loam.model.address.Target;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads moved and removed blocks. Each method gives null for a block that is wrong or has no
 * effect.
 */
final class RefactoringBlocks {
  private static final BodySchema MOVED = BodySchema.builder().required("from", "to").build();
  private static final BodySchema REMOVED =
      BodySchema.builder()
          .required("from")
          .block("lifecycle")
          .block("connection")
          .block("provisioner", "type")
          .build();
  private static final BodySchema LIFECYCLE = BodySchema.builder().optional("destroy").build();

  private RefactoringBlocks() {}

  static @Nullable Moved moved(Block block, Diagnostics diagnostics) {
    BlockSettings settings = BlockSettings.of(block.body(), MOVED, diagnostics);
    Target from = target(settings, "from");
    Target to = target(settings, "to");
    if (from == null || to == null) {
      return null;
    }
    ResourceMode mode = mode(from);
    if (mode != mode(to) || mode == ResourceMode.EPHEMERAL || mode == ResourceMode.ACTION) {
      diagnostics.error(
          "Invalid moved block",
          "Its two addresses must both name modules, or both name resources of one kind that state"
              + " keeps.",
          block.header());
      return null;
    }
    return new Moved(from, to, block.header());
  }

  static @Nullable Removed removed(Block block, Diagnostics diagnostics) {
    String summary = "Invalid removed block";
    BlockSettings settings = BlockSettings.of(block.body(), REMOVED, diagnostics);
    Block lifecycle = settings.single("lifecycle");
    BlockSettings rules =
        lifecycle == null ? null : BlockSettings.of(lifecycle.body(), LIFECYCLE, diagnostics);
    Boolean destroy =
        (rules == null || rules.content().attribute("destroy") == null)
            ? null
            : rules.flag("destroy", true);
    List<ProvisionerBlock> provisioners = ProvisionerBlocks.read(settings);
    Target from = target(settings, "from");
    if (from == null) {
      return null;
    }
    Range place = Objects.requireNonNull(settings.content().expression("from")).range();
    if (from.hasKeys()) {
      diagnostics.error(
          summary,
          "It is about all the instances of a resource or module, so its address has no keys.",
          place);
    } else if (mode(from) != null && mode(from) != ResourceMode.MANAGED) {
      diagnostics.error(
          summary,
          "It is for managed resources and modules. Any other block can simply be deleted.",
          place);
    }
    for (ProvisionerBlock provisioner : provisioners) {
      if (mode(from) == null || !provisioner.onDestroy()) {
        diagnostics.error(
            summary,
            "A provisioner here needs when = destroy, and \"from\" must name a resource.",
            provisioner.range());
      }
    }
    return new Removed(from, destroy, provisioners, block.header());
  }

  private static @Nullable ResourceMode mode(Target target) {
    ResourceName resource = target.resource();
    return resource == null ? null : resource.mode();
  }

  private static @Nullable Target target(BlockSettings settings, String name) {
    Expression expression = settings.content().expression(name);
    Traversal traversal =
        expression == null
            ? null
            : MetaReferences.traversal(name, expression, settings.diagnostics());
    return traversal == null ? null : MetaReferences.target(traversal, settings.diagnostics());
  }
}
