package dev.loam.config.blocks;

import dev.loam.config.tree.ActionTrigger;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Content;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.address.ResourceName;
import dev.loam.model.plan.Invocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads {@code action_trigger} blocks. */
final class TriggerBlocks {
  private static final BodySchema SCHEMA =
      BodySchema.builder().required("events").required("actions").optional("condition").build();

  private TriggerBlocks() {}

  static ActionTrigger read(Block block, Diagnostics diagnostics) {
    Content content = block.body().content(SCHEMA, diagnostics);
    List<Invocation.Moment> events = new ArrayList<>();
    for (Expression element : elements(block, content, "events", diagnostics)) {
      String word = Expressions.asKeyword(element);
      Optional<Invocation.Moment> moment =
          Stream.of(Invocation.Moment.values())
              .filter(each -> each.keyword().equals(word))
              .findFirst();
      if (moment.isEmpty()) {
        diagnostics.error(
            "Invalid event",
            "An event is one of the words before_create, after_create, before_update and"
                + " after_update, without quotes.",
            element.range());
      } else if (events.contains(moment.get())) {
        diagnostics.error("Duplicate event", word + " is in this list already.", element.range());
      } else {
        events.add(moment.get());
      }
    }
    return new ActionTrigger(
        List.copyOf(events),
        content.expression("condition"),
        elements(block, content, "actions", diagnostics).stream()
            .flatMap(element -> Stream.ofNullable(entry(element, diagnostics)))
            .toList(),
        block.header());
  }

  private static List<Expression> elements(
      Block block, Content content, String argument, Diagnostics diagnostics) {
    Expression list = content.expression(argument);
    if (list == null) {
      return List.of();
    }
    if (List.of().equals(Expressions.asList(list))) {
      diagnostics.error(
          "Trigger without " + argument,
          "The list of " + argument + " needs at least one entry.",
          block.header());
    }
    return MetaReferences.elements(argument, list, diagnostics);
  }

  // entry = "action" "." TYPE "." NAME [ "[" key "]" ]
  private static ActionTrigger.@Nullable Entry entry(Expression element, Diagnostics diagnostics) {
    KeyedAddress address = new KeyedAddress(element);
    String type = address.accept("action") ? address.name() : null;
    String name = address.name();
    Expression key = address.key();
    if (type == null || name == null || !address.atEnd()) {
      diagnostics.error(
          "Invalid action reference",
          "An entry names an action of this module, as in action.TYPE.NAME or"
              + " action.TYPE.NAME[KEY].",
          element.range());
      return null;
    }
    if (key != null
        && !Expressions.references(key).stream()
            .map(Traversal::toString)
            .allMatch(List.of("count.index", "each.key")::contains)) {
      diagnostics.error(
          "Invalid action reference",
          "An instance's key may refer only to count.index or each.key.",
          key.range());
      return null;
    }
    return new ActionTrigger.Entry(
        new ResourceName(ResourceMode.ACTION, type, name), key, element.range());
  }
}
