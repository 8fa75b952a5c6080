package dev.loam.config.blocks;

import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Overlay;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A top-level block, and the blocks of override files that change it, in the order they apply. */
record Declaration(Block block, List<Block> overrides) {
  Declaration(Block block) {
    this(block, new ArrayList<>());
  }

  /** The last label. */
  String name() {
    return block.labels().getLast();
  }

  Range range() {
    return block.header();
  }

  Body body() {
    Body body = block.body();
    for (Block override : overrides) {
      body = Overlay.of(body, override.body());
    }
    return body;
  }

  /** The one nested block of a type, whose overrides replace its arguments one by one. */
  @Nullable Body mergedBlock(String type, Diagnostics diagnostics) {
    BodySchema schema = BodySchema.builder().block(type).build();
    Body merged = null;
    for (Block layer : Stream.concat(Stream.of(block), overrides.stream()).toList()) {
      Block nested =
          new BlockSettings(layer.body().partialContent(schema, diagnostics).content(), diagnostics)
              .single(type);
      if (nested != null) {
        merged = merged == null ? nested.body() : Overlay.of(merged, nested.body());
      }
    }
    return merged;
  }
}
