package dev.loam.hcl.syntax;

import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Expression.JsonObject;
import dev.loam.hcl.syntax.Expression.Property;
import dev.loam.hcl.syntax.Expression.TupleConstructor;
import dev.loam.values.Internal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** One body on top of another, of either syntax. The two have no name in common. */
@Internal
public final class Overlay implements Body {
  private static final String DYNAMIC = "dynamic";

  private final List<Body> layers;

  private Overlay(List<Body> layers) {
    this.layers = layers;
  }

  /**
   * Each argument of {@code top} replaces the base's of that name, and its blocks of a type replace
   * all the base's of that type. A dynamic block counts as the type that it makes.
   */
  public static Body of(Body base, Body top) {
    Set<String> names = new HashSet<>();
    layers(top).forEach(layer -> addNames(layer, names));
    return new Overlay(
        Stream.concat(
                layers(base).stream().map(layer -> without(layer, names)), layers(top).stream())
            .toList());
  }

  private static List<Body> layers(Body body) {
    return body instanceof Overlay overlay ? overlay.layers : List.of(body);
  }

  private static void addNames(Body body, Set<String> names) {
    if (body instanceof NativeBody written) {
      names.addAll(written.arguments().keySet());
      written.blocks().forEach(block -> names.add(madeType(block)));
    } else if (body instanceof JsonBody json) {
      for (Property property : json.properties()) {
        List<Property> named = isDynamic(property) ? madeTypes(property) : List.of(property);
        named.forEach(each -> names.add(each.name().text()));
      }
    }
  }

  private static Body without(Body body, Set<String> names) {
    if (body instanceof NativeBody written) {
      Map<String, Attribute> arguments = new LinkedHashMap<>(written.arguments());
      arguments.keySet().removeIf(names::contains);
      return new NativeBody(
          arguments,
          written.blocks().stream().filter(block -> !names.contains(madeType(block))).toList(),
          body.range());
    }
    List<Property> kept = new ArrayList<>();
    for (Property property : ((JsonBody) body).properties()) {
      for (Property each : isDynamic(property) ? madeTypes(property) : List.of(property)) {
        if (!names.contains(each.name().text())) {
          kept.add(
              isDynamic(property)
                  ? new Property(
                      property.name(), new JsonObject(List.of(each), property.value().range()))
                  : each);
        }
      }
    }
    return new JsonBody(kept, body.range());
  }

  private static String madeType(Block block) {
    return block.type().equals(DYNAMIC) && !block.labels().isEmpty()
        ? block.labels().getFirst()
        : block.type();
  }

  private static boolean isDynamic(Property property) {
    return property.name().text().equals(DYNAMIC)
        && (property.value() instanceof JsonObject || property.value() instanceof TupleConstructor);
  }

  private static List<Property> madeTypes(Property dynamic) {
    return JsonBody.of(dynamic.value(), new Diagnostics()).properties();
  }

  @Override
  public Content content(BodySchema schema, Diagnostics diagnostics) {
    BodySchema relaxed = relaxed(schema);
    return join(
        layers.stream().map(layer -> layer.content(relaxed, diagnostics)).toList(),
        schema,
        diagnostics);
  }

  @Override
  public Partial partialContent(BodySchema schema, Diagnostics diagnostics) {
    BodySchema relaxed = relaxed(schema);
    List<Partial> parts =
        layers.stream().map(layer -> layer.partialContent(relaxed, diagnostics)).toList();
    return new Partial(
        join(parts.stream().map(Partial::content).toList(), schema, diagnostics),
        new Overlay(parts.stream().map(Partial::remaining).toList()));
  }

  /** No single layer has to give a required argument. */
  private static BodySchema relaxed(BodySchema schema) {
    Map<String, Boolean> attributes = new LinkedHashMap<>(schema.attributes());
    attributes.replaceAll((_, _) -> false);
    return new BodySchema(attributes, schema.blocks());
  }

  private Content join(List<Content> parts, BodySchema schema, Diagnostics diagnostics) {
    Map<String, Attribute> attributes = new LinkedHashMap<>();
    parts.forEach(part -> attributes.putAll(part.attributes()));
    BodyErrors.checkRequired(schema, attributes, range(), diagnostics);
    return new Content(attributes, parts.stream().flatMap(part -> part.blocks().stream()).toList());
  }

  @Override
  public Map<String, Attribute> attributes(Diagnostics diagnostics) {
    Map<String, Attribute> attributes = new LinkedHashMap<>();
    layers.forEach(layer -> attributes.putAll(layer.attributes(diagnostics)));
    return attributes;
  }

  @Override
  public List<Traversal> references() {
    return layers.stream().flatMap(layer -> layer.references().stream()).toList();
  }

  @Override
  public List<FunctionCall> calls() {
    return layers.stream().flatMap(layer -> layer.calls().stream()).toList();
  }

  @Override
  public List<Indexing> indexings() {
    return layers.stream().flatMap(layer -> layer.indexings().stream()).toList();
  }

  @Override
  public boolean hasBlock(String type) {
    return layers.stream().anyMatch(layer -> layer.hasBlock(type));
  }

  @Override
  public Range range() {
    return layers.getFirst().range();
  }
}
