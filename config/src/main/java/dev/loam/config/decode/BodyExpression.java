package dev.loam.config.decode;

import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Content;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.FunctionCall;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.NestedSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Spells a body as one expression, so that what follows values needs no rules for blocks. It is for
 * analysis: the result is not converted to the schema's types.
 */
public final class BodyExpression {
  private static final String SENSITIVE = "sensitive";

  private BodyExpression() {}

  /** What is sensitive or write-only in the schema is {@link #concealed}. */
  public static Expression.ObjectConstructor of(Body body, ObjectSchema schema, Range header) {
    BodyShape shape = new BodyShape(body, schema);
    Content content = body.partialContent(shape.syntax(), new Diagnostics()).content();
    Map<String, Expression> members = new LinkedHashMap<>();
    content
        .attributes()
        .forEach((name, written) ->
            members.put(
                name,
                schema.attributes().get(name) instanceof AttributeSchema attribute
                        && holdsSecret(attribute)
                    ? concealed(written.expression())
                    : written.expression()));
    content.blocks().stream()
        .collect(
            Collectors.groupingBy(BodyShape::madeType, LinkedHashMap::new, Collectors.toList()))
        .forEach((name, blocks) -> {
          if (shape.blocks(name) instanceof NestedSchema nested) {
            Expression all = blocks(blocks, nested);
            members.put(
                name,
                schema.attributes().get(name) instanceof AttributeSchema attribute
                        && holdsSecret(attribute)
                    ? concealed(all)
                    : all);
          }
        });
    return object(members, header);
  }

  public static Expression concealed(Expression expression) {
    return call(SENSITIVE, List.of(expression), expression.range());
  }

  public static Expression.ObjectConstructor object(Map<String, Expression> members, Range range) {
    List<Expression.Item> items = new ArrayList<>();
    members.forEach((name, value) ->
        items.add(
            new Expression.Item(new Expression.Literal(Value.of(name), value.range()), value)));
    return new Expression.ObjectConstructor(items, range);
  }

  private static boolean holdsSecret(AttributeSchema attribute) {
    return attribute.sensitive()
        || attribute.writeOnly()
        || (attribute.nested() != null
            && attribute.nested().object().attributes().values().stream()
                .anyMatch(BodyExpression::holdsSecret));
  }

  private static Expression blocks(List<Block> blocks, NestedSchema nested) {
    Range range = blocks.getFirst().header();
    if (blocks.stream().anyMatch(block -> block.type().equals(BodyShape.DYNAMIC))) {
      return call(
          "concat",
          blocks.stream()
              .map(block ->
                  block.type().equals(BodyShape.DYNAMIC)
                      ? dynamic(block, nested)
                      : new Expression.TupleConstructor(
                          List.of(of(block.body(), nested.object(), block.header())),
                          block.header()))
              .toList(),
          range);
    }
    List<Expression> objects =
        blocks.stream()
            .<Expression>map(block -> of(block.body(), nested.object(), block.header()))
            .toList();
    return switch (nested.nesting()) {
      case SINGLE, GROUP -> objects.getFirst();
      case LIST, SET -> new Expression.TupleConstructor(objects, range);
      case MAP -> {
        Map<String, Expression> labelled = new LinkedHashMap<>();
        for (int i = 0; i < blocks.size(); i++) {
          labelled.put(blocks.get(i).labels().getFirst(), objects.get(i));
        }
        yield object(labelled, range);
      }
    };
  }

  /**
   * {@code [for ITERATOR in [for key, value in FOR_EACH : { key = key, value = value }] : CONTENT]}
   */
  private static Expression dynamic(Block block, NestedSchema nested) {
    Range range = block.header();
    Content content =
        block
            .body()
            .partialContent(
                BodySchema.builder()
                    .optional("for_each", "iterator", "labels")
                    .block("content")
                    .build(),
                new Diagnostics())
            .content();
    if (!(content.expression("for_each") instanceof Expression collection)
        || content.blocks().isEmpty()) {
      return new Expression.Invalid(range);
    }
    Map<String, Expression> pair = new LinkedHashMap<>();
    for (String name : List.of("key", "value")) {
      pair.put(name, new Expression.Reference(new Traversal(name, range, List.of(), range)));
    }
    Expression made = of(content.blocks().getFirst().body(), nested.object(), range);
    return new Expression.For(
        null,
        content.expression("iterator") instanceof Expression written
                && Expressions.asKeyword(written) instanceof String name
            ? name
            : block.labels().getFirst(),
        new Expression.For(
            "key", "value", collection, null, object(pair, range), null, false, range),
        null,
        content.expression("labels") instanceof Expression labels
            ? new Expression.TupleConstructor(List.of(labels, made), range)
            : made,
        null,
        false,
        range);
  }

  private static Expression call(String name, List<Expression> arguments, Range range) {
    return new FunctionCall(name, range, arguments, false, range);
  }
}
