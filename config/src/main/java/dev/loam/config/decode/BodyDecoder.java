package dev.loam.config.decode;

import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Suggestions;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.Content;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.NestedSchema;
import dev.loam.model.schema.Nesting;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.convert.Conversions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Evaluates a body into an object that conforms to a schema. A part with an error is unknown. */
public final class BodyDecoder {
  private final Occurrence place;
  private final ObjectSchema schema;
  private final Diagnostics diagnostics;
  private final BodyShape shape;
  private final Content content;

  /** Inside a block that may never exist, only the structure is checked. */
  private final boolean hypothetical;

  private BodyDecoder(
      Occurrence place, ObjectSchema schema, boolean hypothetical, Diagnostics diagnostics) {
    this.place = place;
    this.schema = schema;
    this.hypothetical = hypothetical || place.placeholder();
    this.diagnostics = diagnostics;
    this.shape = new BodyShape(place.body(), schema);
    this.content = place.body().content(shape.syntax(), diagnostics);
  }

  public static Value decode(Body body, ObjectSchema schema, Scope scope, Diagnostics diagnostics) {
    return new BodyDecoder(
            new Occurrence(body, scope, null, Marks.NONE, false, body.range()),
            schema,
            false,
            diagnostics)
        .object();
  }

  private Value object() {
    Map<String, List<Block>> blocks = blocksByType();
    NameMap<Type> types = ((Type.ObjectType) schema.type()).attributes();
    NameMap<Value> members =
        types.mapValues((name, _) -> {
          NestedSchema nested = shape.blocks(name);
          return nested == null
              ? attribute(name)
              : blocks(name, nested, blocks.getOrDefault(name, List.of()));
        });
    return Value.object(members);
  }

  private Map<String, List<Block>> blocksByType() {
    Map<String, List<Block>> byType = new HashMap<>();
    for (Block block : content.blocks()) {
      String type = BodyShape.madeType(block);
      if (shape.blocks(type) == null) {
        String hint =
            schema.attributes().containsKey(type)
                ? " It is an argument: build its value with a for expression."
                : Suggestions.hint(type, schema.blocks().keySet());
        diagnostics.error(
            "Unsupported block type",
            "No block of type \"" + type + "\" belongs here." + hint,
            block.labelRanges().getFirst());
      }
      byType.computeIfAbsent(type, _ -> new ArrayList<>()).add(block);
    }
    return byType;
  }

  private Value attribute(String name) {
    AttributeSchema attribute = Objects.requireNonNull(schema.attributes().get(name));
    Attribute written = content.attribute(name);
    if (written == null) {
      return Value.nullOf(attribute.type());
    }
    if (hypothetical) {
      return Value.unknown(attribute.type());
    }
    Expression expression = written.expression();
    Value value =
        Evaluator.evaluate(expression, place.scope(), diagnostics).withMarks(place.marks());
    if (attribute.readOnly() && value.isKnown() && !value.isNull()) {
      diagnostics.error(
          "Read-only attribute",
          "The provider decides \"" + name + "\", so it cannot be set. Remove this argument.",
          expression.range());
    }
    try {
      return Conversions.convert(value, attribute.writtenType());
    } catch (ValueException e) {
      String reason = value.containsMarks() ? e.getMessage() : e.describe();
      diagnostics.add(
          Diagnostic.error(
                  "Wrong type of argument",
                  "The value does not suit \"" + name + "\": " + reason + ".",
                  expression.range())
              .withFacts(Evaluator.facts(expression, place.scope())));
      return Value.unknown(attribute.type());
    }
  }

  private Value blocks(String type, NestedSchema nested, List<Block> written) {
    List<Occurrence> occurrences = new ArrayList<>();
    boolean broken = false;
    for (Block block : written) {
      if (block.type().equals(BodyShape.DYNAMIC)) {
        List<Occurrence> made =
            DynamicBlocks.expand(
                block, nested.nesting() == Nesting.MAP, place.scope(), diagnostics);
        broken |= made == null;
        occurrences.addAll(made == null ? List.of() : made);
      } else {
        String key = block.labels().isEmpty() ? null : block.labels().getFirst();
        occurrences.add(
            new Occurrence(block.body(), place.scope(), key, Marks.NONE, false, block.header()));
      }
    }
    if (!broken && occurrences.isEmpty() && schema.attributes().containsKey(type)) {
      // An attribute written as blocks is unset when there are none, which differs from an empty
      // list.
      return Value.nullOf(nested.blockType());
    }
    List<Value> objects = new ArrayList<>(occurrences.size());
    for (Occurrence occurrence : occurrences) {
      objects.add(new BodyDecoder(occurrence, nested.object(), hypothetical, diagnostics).object());
    }
    return broken
        ? Value.unknown(nested.blockType())
        : new NestedBlocks(type, nested, place.body().range(), diagnostics)
            .gather(occurrences, objects);
  }
}
