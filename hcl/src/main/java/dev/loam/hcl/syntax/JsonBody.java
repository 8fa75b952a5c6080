package dev.loam.hcl.syntax;

import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.Suggestions;
import dev.loam.hcl.syntax.Expression.JsonObject;
import dev.loam.hcl.syntax.Expression.Literal;
import dev.loam.hcl.syntax.Expression.Property;
import dev.loam.hcl.syntax.Expression.TupleConstructor;
import dev.loam.values.Internal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A body in the JSON syntax: the properties of an object, or of an array of objects. */
@Internal
public record JsonBody(List<Property> properties, Range range) implements Body {
  private static final String COMMENT = "//";

  /** The body that a JSON value stands for. Missing arguments are reported at its closing brace. */
  public static JsonBody of(Expression value, Diagnostics diagnostics) {
    Range whole = value.range();
    List<Property> properties =
        new ArrayList<>(properties(value, "the arguments and blocks", diagnostics));
    properties.removeIf(property -> property.name().text().equals(COMMENT));
    return new JsonBody(
        properties, new Range(whole.file(), Math.max(whole.start(), whole.end() - 1), whole.end()));
  }

  private static List<Property> properties(
      Expression value, String meaning, Diagnostics diagnostics) {
    List<Property> properties = new ArrayList<>();
    for (Expression element : elements(value)) {
      if (element instanceof JsonObject object) {
        properties.addAll(object.properties());
      } else {
        diagnostics.error(
            "Expected a JSON object",
            "An object, or an array of objects, belongs here to give " + meaning + ".",
            element.range());
      }
    }
    return properties;
  }

  private static List<Expression> elements(Expression value) {
    return switch (value) {
      case TupleConstructor array -> array.elements();
      case Literal literal when literal.value().isNull() -> List.of();
      default -> List.of(value);
    };
  }

  @Override
  public Content content(BodySchema schema, Diagnostics diagnostics) {
    for (Property property : properties) {
      String name = property.name().text();
      if (!schema.attributes().containsKey(name) && !schema.blocks().containsKey(name)) {
        List<String> known = new ArrayList<>(schema.attributes().keySet());
        known.addAll(schema.blocks().keySet());
        diagnostics.error(
            "Unsupported property",
            "No argument or block type named \""
                + name
                + "\" belongs here."
                + Suggestions.hint(name, known),
            property.name().range());
      }
    }
    return partialContent(schema, diagnostics).content();
  }

  @Override
  public Partial partialContent(BodySchema schema, Diagnostics diagnostics) {
    Map<String, Attribute> attributes = new LinkedHashMap<>();
    List<Block> blocks = new ArrayList<>();
    List<Property> left = new ArrayList<>();
    for (Property property : properties) {
      String name = property.name().text();
      List<String> labels = schema.blocks().get(name);
      if (schema.attributes().containsKey(name)) {
        addAttribute(property, attributes, diagnostics);
      } else if (labels != null) {
        addBlocks(name, labels, List.of(), property.value(), blocks, diagnostics);
      } else {
        left.add(property);
      }
    }
    BodyErrors.checkRequired(schema, attributes, range, diagnostics);
    return new Partial(new Content(attributes, blocks), new JsonBody(left, range));
  }

  private static void addAttribute(
      Property property, Map<String, Attribute> attributes, Diagnostics diagnostics) {
    String name = property.name().text();
    Range place = property.name().range();
    Attribute earlier =
        attributes.putIfAbsent(
            name, new Attribute(name, property.value(), place, place.to(property.value().range())));
    if (earlier != null) {
      diagnostics.error(
          "Duplicate argument",
          "\"" + name + "\" is already set at " + earlier.nameRange() + ". Keep one of the two.",
          place);
    }
  }

  /** Each label is one level of objects, whose property names are the label's values. */
  private static void addBlocks(
      String type,
      List<String> labelNames,
      List<Expression.JsonString> labels,
      Expression value,
      List<Block> blocks,
      Diagnostics diagnostics) {
    if (labels.size() < labelNames.size()) {
      String meaning = "the " + labelNames.get(labels.size()) + " of each " + type + " block";
      List<Property> named = properties(value, meaning, diagnostics);
      if (named.isEmpty() && elements(value).stream().allMatch(JsonObject.class::isInstance)) {
        diagnostics.error(
            "Missing block label",
            "At least one property belongs here, to give " + meaning + ".",
            value.range());
      }
      for (Property property : named) {
        List<Expression.JsonString> longer = new ArrayList<>(labels);
        longer.add(property.name());
        addBlocks(type, labelNames, longer, property.value(), blocks, diagnostics);
      }
      return;
    }
    Range whole = value.range();
    for (Expression element : elements(value)) {
      blocks.add(
          new Block(
              type,
              labels.stream().map(Expression.JsonString::text).toList(),
              labels.stream().map(Expression.JsonString::range).toList(),
              of(element, diagnostics),
              new Range(whole.file(), whole.start(), whole.start() + 1)));
    }
  }

  @Override
  public Map<String, Attribute> attributes(Diagnostics diagnostics) {
    Map<String, Attribute> attributes = new LinkedHashMap<>();
    properties.forEach(property -> addAttribute(property, attributes, diagnostics));
    return attributes;
  }

  @Override
  public List<Traversal> references() {
    return new Uses().body(this).references();
  }

  @Override
  public List<FunctionCall> calls() {
    return new Uses().body(this).calls();
  }

  @Override
  public boolean hasBlock(String type) {
    return false;
  }
}
