package dev.loam.config.decode;

import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.Content;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.model.schema.NestedSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds where in a body the part of its value at some path was written. */
public final class BodyLocator {
  private BodyLocator() {}

  /**
   * The nearest place that can be told without evaluating, or null if the path's start is not
   * written.
   */
  public static @Nullable Range find(Body body, ObjectSchema schema, ValuePath path) {
    return find(body, schema, path.steps());
  }

  private static @Nullable Range find(Body body, ObjectSchema schema, List<ValuePath.Step> steps) {
    if (steps.isEmpty() || !(steps.getFirst() instanceof ValuePath.Attribute(String name))) {
      return null;
    }
    List<ValuePath.Step> rest = steps.subList(1, steps.size());
    BodyShape shape = new BodyShape(body, schema);
    Content content = body.partialContent(shape.syntax(), new Diagnostics()).content();
    Expression expression = content.expression(name);
    if (expression != null) {
      return inside(expression, rest);
    }
    NestedSchema nested = shape.blocks(name);
    List<Block> blocks =
        content.blocks().stream().filter(block -> BodyShape.madeType(block).equals(name)).toList();
    if (nested == null || blocks.isEmpty()) {
      return null;
    }
    Value key =
        !rest.isEmpty() && rest.getFirst() instanceof ValuePath.Index index ? index.key() : null;
    Block block = choose(blocks, key);
    if (block == null) {
      return blocks.getFirst().header();
    }
    Range deeper =
        find(bodyOf(block), nested.object(), rest.subList(key == null ? 0 : 1, rest.size()));
    return deeper == null ? block.header() : deeper;
  }

  private static @Nullable Block choose(List<Block> blocks, @Nullable Value key) {
    if (blocks.size() == 1) {
      return blocks.getFirst();
    }
    for (int i = 0; i < blocks.size() && !blocks.get(i).type().equals(BodyShape.DYNAMIC); i++) {
      List<String> labels = blocks.get(i).labels();
      if ((labels.isEmpty() ? Value.of(i) : Value.of(labels.getFirst())).equals(key)) {
        return blocks.get(i);
      }
    }
    return null;
  }

  private static Body bodyOf(Block block) {
    if (!block.type().equals(BodyShape.DYNAMIC)) {
      return block.body();
    }
    List<Block> contents =
        block.body().partialContent(DynamicBlocks.PLAIN, new Diagnostics()).content().blocks();
    return contents.isEmpty() ? Body.empty(block.header()) : contents.getFirst().body();
  }

  /**
   * As Terraform does, this follows a map's key into an object that is written out, and no further.
   */
  private static Range inside(Expression expression, List<ValuePath.Step> steps) {
    List<Expression.Item> items = Expressions.asMap(expression);
    if (items != null
        && !steps.isEmpty()
        && steps.getFirst() instanceof ValuePath.Index(StringValue key)) {
      for (Expression.Item item : items) {
        if (key.text().equals(Expressions.asKey(item.key()))) {
          return item.value().range();
        }
      }
    }
    return expression.range();
  }
}
