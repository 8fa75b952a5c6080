package dev.loam.config.decode;

import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Content;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.values.MappingValue;
import dev.loam.values.Marks;
import dev.loam.values.SetValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.convert.Conversions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Expands a dynamic block into the blocks that it makes. */
final class DynamicBlocks {
  static final BodySchema PLAIN =
      BodySchema.builder().required("for_each").optional("iterator").block("content").build();
  private static final BodySchema LABELLED =
      BodySchema.builder()
          .required("for_each", "labels")
          .optional("iterator")
          .block("content")
          .build();

  private final Block block;
  private final Scope scope;
  private final Diagnostics diagnostics;
  private final Content content;

  private DynamicBlocks(Block block, boolean labelled, Scope scope, Diagnostics diagnostics) {
    this.block = block;
    this.scope = scope;
    this.diagnostics = diagnostics;
    this.content = block.body().content(labelled ? LABELLED : PLAIN, diagnostics);
  }

  /** Gives null if the dynamic block itself is wrong. */
  static @Nullable List<Occurrence> expand(
      Block block, boolean labelled, Scope scope, Diagnostics diagnostics) {
    return new DynamicBlocks(block, labelled, scope, diagnostics).expand();
  }

  private @Nullable List<Occurrence> expand() {
    Expression forEach = content.expression("for_each");
    String iterator = iterator();
    if (content.blocks().size() != 1) {
      Range place =
          content.blocks().isEmpty() ? block.body().range() : content.blocks().get(1).header();
      diagnostics.error(
          "Invalid dynamic block",
          "A dynamic block needs exactly one content block, with the body of the blocks to make.",
          place);
      return null;
    }
    if (forEach == null || iterator == null) {
      return null;
    }
    Value collection = Evaluator.evaluate(forEach, scope, diagnostics);
    if (collection.isNull() || collection.type() instanceof Type.Primitive) {
      String found =
          collection.isNull()
              ? "null. For no blocks, give an empty list"
              : "a " + collection.type().describe();
      diagnostics.add(
          Diagnostic.error(
                  "Invalid for_each in a dynamic block",
                  "It must be a list, set or map, but is " + found + ".",
                  forEach.range())
              .withFacts(Evaluator.facts(forEach, scope)));
      return null;
    }
    Marks marks = collection.marks();
    List<Occurrence> made = new ArrayList<>();
    if (!collection.isKnown()) {
      made.add(occurrence(iterator, Value.DYNAMIC, Value.DYNAMIC, marks, true));
    } else if (collection.unmarked() instanceof MappingValue mapping) {
      mapping
          .entries()
          .forEach(
              (key, value) -> made.add(occurrence(iterator, Value.of(key), value, marks, false)));
    } else {
      for (Value element : collection.elements()) {
        Value key = collection.unmarked() instanceof SetValue ? element : Value.of(made.size());
        made.add(occurrence(iterator, key, element, marks, false));
      }
    }
    return made;
  }

  private @Nullable String iterator() {
    Expression written = content.expression("iterator");
    if (written == null) {
      return block.labels().getFirst();
    }
    String name = Expressions.asKeyword(written);
    if (name == null) {
      diagnostics.error(
          "Invalid iterator", "An iterator is a single name, without quotes.", written.range());
    }
    return name;
  }

  private Occurrence occurrence(
      String iterator, Value key, Value value, Marks marks, boolean placeholder) {
    Scope inner =
        scope.with(
            Map.of(iterator, Value.object(Map.of("key", key, "value", value)).withMarks(marks)));
    return new Occurrence(
        content.blocks().getFirst().body(),
        inner,
        placeholder ? null : label(inner),
        marks,
        placeholder,
        block.header());
  }

  private @Nullable String label(Scope inner) {
    Expression labels = content.expression("labels");
    if (labels == null) {
      return null;
    }
    List<Expression> elements = Expressions.asList(labels);
    Value label =
        elements != null && elements.size() == 1
            ? Evaluator.evaluate(elements.getFirst(), inner, diagnostics)
            : Value.NULL;
    if (label.isNull()
        || !label.isKnown()
        || label.containsMarks()
        || !(label.type() instanceof Type.Primitive)) {
      diagnostics.error(
          "Invalid labels in a dynamic block",
          "Write one string in square brackets. It must be known when planning, and not sensitive.",
          labels.range());
      return null;
    }
    return Conversions.convert(label, Type.STRING).asString();
  }
}
