package dev.loam.hcl.syntax;

import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Expression.*;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the free references and the function calls in expressions and bodies. */
final class Uses {
  private static final String DYNAMIC = "dynamic";

  private final List<Traversal> references = new ArrayList<>();
  private final List<FunctionCall> calls = new ArrayList<>();
  private final List<Indexing> indexings = new ArrayList<>();
  private final List<String> bound = new ArrayList<>();
  private int boundUses;

  List<Traversal> references() {
    return references;
  }

  List<FunctionCall> calls() {
    return calls;
  }

  /** One that is part of another's key is left out. */
  List<Indexing> indexings() {
    return indexings;
  }

  Uses body(Body body) {
    if (body instanceof NativeBody written) {
      written.arguments().values().forEach(argument -> expression(argument.expression()));
      for (Block block : written.blocks()) {
        if (block.type().equals(DYNAMIC) && block.labels().size() == 1) {
          dynamic(block);
        } else {
          body(block.body());
        }
      }
    } else if (body instanceof JsonBody json) {
      json.properties().forEach(this::property);
    }
    return this;
  }

  private void dynamic(Block block) {
    BodySchema schema = BodySchema.builder().optional("for_each", "iterator").build();
    Body.Partial partial = block.body().partialContent(schema, new Diagnostics());
    expression(partial.content().expression("for_each"));
    Expression iterator = partial.content().expression("iterator");
    String name = iterator == null ? null : Expressions.asKeyword(iterator);
    bound.add(name == null ? block.labels().getFirst() : name);
    body(partial.remaining());
    bound.removeLast();
  }

  /** Without a schema any JSON object may be a block, so one shaped like a dynamic block is one. */
  private void property(Property property) {
    if (property.name().text().equals(DYNAMIC)) {
      Diagnostics mismatches = new Diagnostics();
      List<Block> blocks =
          new JsonBody(List.of(property), property.name().range())
              .content(BodySchema.builder().block(DYNAMIC, "type").build(), mismatches)
              .blocks();
      BodySchema shape = BodySchema.builder().required("for_each", "content").build();
      blocks.forEach(block -> block.body().partialContent(shape, mismatches));
      if (!mismatches.hasErrors()) {
        blocks.forEach(this::dynamic);
        return;
      }
    }
    expression(property.name());
    expression(property.value());
  }

  Uses expression(@Nullable Expression expression) {
    switch (expression) {
      case null -> {}
      case Literal _, Invalid _ -> {}
      case Reference(Traversal traversal) -> {
        if (bound.contains(traversal.root())) {
          boundUses++;
        } else {
          references.add(traversal);
        }
      }
      case FunctionCall call -> {
        calls.add(call);
        // The second argument of convert is a type, whose keywords are not references.
        boolean typed =
            call.arguments().size() == 2
                && (call.name().equals("convert") || call.name().equals("core::convert"));
        all(typed ? call.arguments().subList(0, 1) : call.arguments());
      }
      case Access access -> access(access);
      case Unary unary -> expression(unary.operand());
      case Operation operation -> {
        expression(operation.first());
        operation.rest().forEach(operand -> expression(operand.expression()));
      }
      case Conditional choice ->
          expression(choice.condition())
              .expression(choice.whenTrue())
              .expression(choice.whenFalse());
      case Parenthesized parenthesized -> expression(parenthesized.inner());
      case TupleConstructor tuple -> all(tuple.elements());
      case ObjectConstructor object -> {
        for (Item item : object.items()) {
          if (Expressions.bareKey(item.key()) == null) {
            expression(item.key());
          }
          expression(item.value());
        }
      }
      case For loop -> loop(loop);
      case Template template -> all(template.parts());
      case Interpolation interpolation -> expression(interpolation.inner());
      case TemplateFor directive -> loop(directive.loop());
      case JsonString string -> expression(string.reader().template(new Diagnostics()));
      case JsonObject object -> object.properties().forEach(this::property);
    }
    return this;
  }

  private void access(Access access) {
    int boundBefore = boundUses;
    expression(access.source());
    List<Accessor> accessors = access.accessors();
    if (access.source() instanceof Reference(Traversal collection)
        && accessors.getFirst() instanceof Accessor.ComputedIndex index) {
      int outside = indexings.size();
      expression(index.key());
      if (boundUses == boundBefore) {
        indexings.subList(outside, indexings.size()).clear();
        indexings.add(new Indexing(collection, index.key()));
      }
      accessors = accessors.subList(1, accessors.size());
    }
    accessors(accessors);
  }

  private void all(List<Expression> expressions) {
    for (Expression expression : expressions) {
      expression(expression);
    }
  }

  private void loop(For loop) {
    expression(loop.collection());
    bound.add(loop.valueName());
    bound.add(loop.keyName() == null ? loop.valueName() : loop.keyName());
    expression(loop.key()).expression(loop.value()).expression(loop.condition());
    bound.removeLast();
    bound.removeLast();
  }

  private void accessors(List<Accessor> accessors) {
    for (Accessor accessor : accessors) {
      switch (accessor) {
        case Traversal.Step _ -> {}
        case Accessor.ComputedIndex index -> expression(index.key());
        case Accessor.Splat splat -> accessors(splat.each());
      }
    }
  }
}
