package dev.loam.config.blocks;

import dev.loam.config.tree.Condition;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Content;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import java.util.ArrayList;
import java.util.List;

/** Reads validations, preconditions, postconditions and assertions. */
final class ConditionBlocks {
  private static final BodySchema SCHEMA =
      BodySchema.builder().required("condition", "error_message").build();

  private ConditionBlocks() {}

  static List<Condition> read(BlockSettings parent, String type) {
    Diagnostics diagnostics = parent.diagnostics();
    List<Condition> conditions = new ArrayList<>();
    for (Block block : parent.content().blocks(type)) {
      Content content = block.body().content(SCHEMA, diagnostics);
      Expression test = content.expression("condition");
      Expression message = content.expression("error_message");
      if (test == null || message == null || test instanceof Expression.Invalid) {
        continue;
      }
      if (Expressions.references(test).isEmpty()) {
        diagnostics.error(
            "Condition checks nothing",
            "It refers to no variable, resource or other value, so its result can never change.",
            test.range());
      } else {
        conditions.add(new Condition(test, message, block.header()));
      }
    }
    return List.copyOf(conditions);
  }
}
