package dev.loam.views.json;

import static java.util.Objects.requireNonNull;

import dev.loam.config.tree.Repetition;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Content;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.NestedSchema;
import dev.loam.model.schema.Nesting;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.convert.Conversions;
import dev.loam.views.value.PlainJson;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Expressions as the JSON plan describes them: a constant value, or the references in them. */
record ExpressionJson(JsonGenerator json) {
  /** What can be said of an expression without a scope. */
  private record Summary(@Nullable Value constant, List<Traversal> references) {
    static Summary of(Expression expression) {
      Value constant = Evaluator.attempt(expression, Scope.CONSTANT);
      return new Summary(
          constant != null && constant.isWhollyKnown() ? constant : null,
          Expressions.references(expression));
    }
  }

  void expression(String name, Expression expression) {
    write(name, Summary.of(expression));
  }

  void repetition(Repetition repetition) {
    for (Expression expression : repetition.expressions()) {
      Summary summary = Summary.of(expression);
      if (repetition.hasKeys() && (summary.constant != null || !summary.references.isEmpty())) {
        write(
            repetition instanceof Repetition.Count ? "count_expression" : "for_each_expression",
            summary);
      }
    }
  }

  void dependsOn(List<Traversal> references) {
    Documents.array(
        "depends_on",
        references,
        json,
        reference -> json.writeString(reference.prefix(subjectSteps(reference)).toString()));
  }

  void arguments(Map<String, Attribute> arguments) {
    if (!arguments.isEmpty()) {
      json.writeObjectPropertyStart("expressions");
      NameMap.copyOf(arguments)
          .forEach((name, argument) -> expression(name, argument.expression()));
      json.writeEndObject();
    }
  }

  /** Dynamic blocks are left out, as Terraform leaves them out. */
  void body(Body body, ObjectSchema schema) {
    Content content = content(body, schema);
    if (!content.attributes().isEmpty() || !content.blocks().isEmpty()) {
      content(content, schema, json.writeName("expressions"));
    }
  }

  private void content(Content content, ObjectSchema schema, JsonGenerator out) {
    Map<String, List<Block>> blocks =
        content.blocks().stream().collect(Collectors.groupingBy(Block::type));
    SortedSet<String> names = new TreeSet<>(NameMap.ORDER);
    names.addAll(content.attributes().keySet());
    names.addAll(blocks.keySet());
    out.writeStartObject();
    for (String name : names) {
      Expression expression = content.expression(name);
      NestedSchema nested = schema.blocks().get(name);
      List<Block> written = blocks.getOrDefault(name, List.of());
      if (expression != null) {
        expression(name, expression);
      } else if (nested != null) {
        blocks(written, nested, out.writeName(name));
      } else {
        write(
            name,
            new Summary(
                constant(written, requireNonNull(schema.attributes().get(name)).type()),
                written.stream().flatMap(block -> block.body().references().stream()).toList()));
      }
    }
    out.writeEndObject();
  }

  private void blocks(List<Block> blocks, NestedSchema schema, JsonGenerator out) {
    Consumer<Block> write =
        block -> content(content(block.body(), schema.object()), schema.object(), out);
    switch (schema.nesting()) {
      case SINGLE, GROUP -> write.accept(blocks.getLast());
      case LIST, SET -> {
        out.writeStartArray();
        blocks.forEach(write);
        out.writeEndArray();
      }
      case MAP -> {
        out.writeStartObject();
        for (Block block : blocks) {
          out.writeName(block.labels().getFirst());
          write.accept(block);
        }
        out.writeEndObject();
      }
    }
  }

  private static Content content(Body body, ObjectSchema schema) {
    BodySchema.Builder wanted = BodySchema.builder();
    schema
        .attributes()
        .forEach((name, attribute) -> {
          if (objectsIn(attribute.type()) != null && body.hasBlock(name)) {
            wanted.block(name);
          } else {
            wanted.optional(name);
          }
        });
    schema
        .blocks()
        .forEach((name, block) ->
            wanted.block(
                name, block.nesting() == Nesting.MAP ? new String[] {"key"} : new String[0]));
    return body.partialContent(wanted.build(), new Diagnostics()).content();
  }

  /** The value of an attribute that is written as blocks, if they hold only constants. */
  private static @Nullable Value constant(List<Block> blocks, Type type) {
    Type.ObjectType element = requireNonNull(objectsIn(type));
    ObjectSchema schema =
        ObjectSchema.of(
            element.attributes().mapValues((_, member) -> AttributeSchema.optional(member)));
    List<Value> objects = new ArrayList<>();
    for (Block block : blocks) {
      if (block.body().hasBlock("dynamic")) {
        return null;
      }
      Content content = content(block.body(), schema);
      Map<String, Value> members = new HashMap<>();
      for (Map.Entry<String, Type> member : element.attributes().entrySet()) {
        Expression expression = content.expression(member.getKey());
        List<Block> inner = content.blocks(member.getKey());
        Value value =
            expression != null
                ? Evaluator.attempt(expression, Scope.CONSTANT)
                : inner.isEmpty() ? Value.NULL : constant(inner, member.getValue());
        if (value == null) {
          return null;
        }
        members.put(member.getKey(), value);
      }
      objects.add(Value.object(members));
    }
    try {
      return Conversions.convert(Value.tuple(objects), type);
    } catch (ValueException unfit) {
      return null;
    }
  }

  private static Type.@Nullable ObjectType objectsIn(Type type) {
    Type element =
        type instanceof Type.ListType list
            ? list.element()
            : type instanceof Type.SetType set ? set.element() : null;
    return element instanceof Type.ObjectType object ? object : null;
  }

  private void write(String name, Summary summary) {
    json.writeObjectPropertyStart(name);
    if (summary.constant != null) {
      PlainJson.write(summary.constant, json.writeName("constant_value"));
    }
    Documents.array(
        "references",
        summary.references,
        json,
        reference -> {
          // A reference is listed with each shorter one that it passes through.
          boolean moduleOutput =
              reference.root().equals("module")
                  && reference.attributeAt(2) != null
                  && reference.keyAt(1) != null;
          int fewest =
              Math.min(reference.steps().size(), moduleOutput ? 2 : namingSteps(reference));
          for (int steps = reference.steps().size(); steps >= fewest; steps--) {
            json.writeString(reference.prefix(steps).toString());
          }
        });
    json.writeEndObject();
  }

  /** How many steps after the root it takes to name a block. */
  private static int namingSteps(Traversal reference) {
    return switch (reference.root()) {
      case "self" -> 0;
      case "data", "ephemeral", "resource" -> 2;
      default -> 1;
    };
  }

  /** How many steps after the root name the instance, or the module's output. */
  private static int subjectSteps(Traversal reference) {
    int steps = namingSteps(reference);
    if (reference.keyAt(steps) != null) {
      steps++;
    }
    if (reference.root().equals("module") && reference.attributeAt(steps) != null) {
      steps++;
    }
    return Math.min(steps, reference.steps().size());
  }
}
