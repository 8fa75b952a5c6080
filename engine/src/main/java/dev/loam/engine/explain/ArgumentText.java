package dev.loam.engine.explain;

import dev.loam.config.decode.BodyLocator;
import dev.loam.config.tree.Resource;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.schema.NestedSchema;
import dev.loam.model.schema.Nesting;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.ValuePath;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the text that gives one part of an object its value. */
final class ArgumentText {
  private ArgumentText() {}

  /** Null if the block does not set it. */
  static @Nullable Lead lead(
      InstanceAddress address, Resource block, ObjectSchema schema, ValuePath path) {
    Range range = BodyLocator.find(block.body(), schema, path);
    if (range == null) {
      return null;
    }
    List<Traversal> references =
        new ArrayList<>(
            block.body().references().stream()
                .filter(reference ->
                    reference.range().file().equals(range.file())
                        && reference.range().start() >= range.start()
                        && reference.range().end() <= range.end())
                .toList());
    if (path.steps().getFirst() instanceof ValuePath.Attribute(String name)) {
      references.addAll(inBlocks(block.body(), schema, name, range));
    }
    return Lead.start(address.module(), address.key(), block.repetition(), references, range);
  }

  /** A block that is meant as a whole, or that is dynamic, may owe its change to anything in it. */
  private static List<Traversal> inBlocks(
      Body body, ObjectSchema schema, String name, Range found) {
    BodySchema.Builder syntax = BodySchema.builder().block("dynamic", "type");
    if (schema.blocks().get(name) instanceof NestedSchema nested
        && nested.nesting() == Nesting.MAP) {
      syntax.block(name, "key");
    } else if (schema.blocks().containsKey(name) || body.hasBlock(name)) {
      syntax.block(name);
    }
    List<Block> blocks =
        body.partialContent(syntax.build(), new Diagnostics()).content().blocks().stream()
            .filter(block -> block.type().equals(name) || block.labels().equals(List.of(name)))
            .toList();
    boolean whole = blocks.stream().anyMatch(block -> block.header().equals(found));
    return blocks.stream()
        .filter(block -> whole || !block.type().equals(name))
        .flatMap(block -> block.body().references().stream())
        .toList();
  }
}
