package dev.loam.engine.validate;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Edge;
import dev.loam.config.graph.Node;
import dev.loam.config.graph.Reference;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Lifecycle;
import dev.loam.config.tree.Repetition;
import dev.loam.config.tree.Resource;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.Suggestions;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ModulePath;
import dev.loam.model.run.Deprecations;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.model.schema.Schemas;
import dev.loam.values.StringValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Holds references to the schemas of what they name. This also covers those in {@code try} and in
 * branches not taken.
 */
final class ReferenceCheck {
  private final Configuration configuration;
  private final ReferenceGraph graph;
  private final Schemas schemas;
  private final Diagnostics found = new Diagnostics();

  ReferenceCheck(Configuration configuration, ReferenceGraph graph, Schemas schemas) {
    this.configuration = configuration;
    this.graph = graph;
    this.schemas = schemas;
  }

  List<Diagnostic> check(Node node) {
    for (Edge edge : graph.edges(node)) {
      Traversal traversal = edge.reference();
      if (traversal == null || edge.kind() == Edge.Kind.DEPENDS_ON) {
        continue;
      }
      if (edge.target() instanceof Node.Block(ConfigResource address)
          && Reference.parse(traversal) instanceof Reference.ToResource reference) {
        resource(
            requireNonNull(configuration.resource(address)),
            reference,
            traversal,
            warnsOfDeprecations(node));
      } else if (warnsOfDeprecations(node)) {
        deprecatedOutputs(edge, traversal);
      }
    }
    if (node instanceof Node.Block(ConfigResource address)
        && configuration.resource(address) instanceof Resource block) {
      for (Lifecycle.Trigger trigger : block.lifecycle().replaceTriggeredBy()) {
        if (configuration.resource(new ConfigResource(address.module(), trigger.resource()))
                instanceof Resource named
            && schema(named) instanceof ObjectSchema schema) {
          checkPath(schema.type(), trigger.path(), trigger.range(), found);
        }
      }
    }
    return found.list();
  }

  /** An output that is itself deprecated may pass on what is. */
  private boolean warnsOfDeprecations(Node user) {
    return !configuration.ignoresDeprecationsIn(user.module())
        && !(user instanceof Node.Result(ModulePath module, String name)
            && requireNonNull(configuration.module(module).outputs().get(name)).deprecated()
                != null);
  }

  /** The whole of a single module includes all of its outputs. */
  private void deprecatedOutputs(Edge edge, Traversal traversal) {
    switch (edge.target()) {
      case Node.Result(ModulePath module, String name) ->
          deprecatedOutput(module, name, edge.range());
      case Node.Completion(ModulePath module)
          when traversal.steps().size() == 1
              && !configuration.call(module).repetition().hasKeys() ->
          configuration
              .module(module)
              .outputs()
              .keySet()
              .forEach(name -> deprecatedOutput(module, name, edge.range()));
      default -> {}
    }
  }

  private void deprecatedOutput(ModulePath module, String name, Range use) {
    if (requireNonNull(configuration.module(module).outputs().get(name)).deprecated()
        instanceof String message) {
      found.add(Deprecations.ofOutput(module, name, message, use));
    }
  }

  private void resource(
      Resource block, Reference.ToResource reference, Traversal traversal, boolean warns) {
    List<Traversal.Step> rest =
        traversal.steps().subList(reference.steps(), traversal.steps().size());
    if (rest.isEmpty()) {
      return;
    }
    boolean indexed = rest.getFirst() instanceof Traversal.IndexStep;
    boolean single = !block.repetition().hasKeys();
    if (single && indexed) {
      found.error(
          "Unexpected instance key",
          block.name() + " has neither count nor for_each, so it takes no index.",
          traversal.range());
    } else if (block.repetition() instanceof Repetition.Count && !indexed) {
      found.error(
          "Missing instance key",
          "%s has count, so name one instance, as in %<s[0], or all of them with %<s[*]."
              .formatted(block.name()),
          traversal.range());
    } else if (block.listing() != null) {
      checkPath(
          Type.object(Map.of("data", Type.ANY)),
          single || indexed
              ? Reference.path(rest.subList(single ? 0 : 1, rest.size()))
              : ValuePath.ROOT,
          traversal.range(),
          found);
    } else if (schema(block) instanceof ObjectSchema schema && (single || indexed)) {
      ValuePath path = Reference.path(rest.subList(single ? 0 : 1, rest.size()));
      checkPath(schema.type(), path, traversal.range(), found);
      if (warns
          && !path.isRoot()
          && path.steps().getFirst() instanceof ValuePath.Attribute(String name)
          && schema.attributes().get(name) instanceof AttributeSchema attribute
          && attribute.documentation().deprecated()) {
        found.warning(
            "Deprecated attribute",
            "The provider has deprecated \"%s\" of %s. %s"
                .formatted(
                    name, block.name().type(), attribute.documentation().deprecationMessage())
                .strip(),
            traversal.range());
      }
    }
  }

  /** An unknown type is reported at the resource's own block. */
  private @Nullable ObjectSchema schema(Resource block) {
    ResourceSchema schema =
        schemas
            .schema(block.provider().source())
            .resource(block.name().mode(), block.name().type());
    return schema == null ? null : schema.object();
  }

  /** Reports a path that no value of the type could have. */
  static void checkPath(Type root, ValuePath path, Range range, Diagnostics diagnostics) {
    Type type = root;
    for (ValuePath.Step step : path.steps()) {
      String name =
          switch (step) {
            case ValuePath.Attribute attribute -> attribute.name();
            case ValuePath.Index(Value key) ->
                key instanceof StringValue(String text) ? text : null;
          };
      Type next =
          switch (type) {
            case Type.ObjectType object -> name == null ? null : object.attributes().get(name);
            case Type.MapType map -> map.element();
            case Type.ListType list -> step instanceof ValuePath.Index ? list.element() : null;
            case Type.Dynamic _, Type.TupleType _ -> Type.ANY;
            case Type.SetType _, Type.Primitive _ -> null;
          };
      if (next == null) {
        diagnostics.error("Unknown attribute", explain(type, step, name), range);
        return;
      }
      type = next;
    }
  }

  private static String explain(Type type, ValuePath.Step step, @Nullable String name) {
    return switch (type) {
      case Type.ObjectType object when name != null ->
          "This object has no attribute \"%s\".%s"
              .formatted(name, Suggestions.hint(name, object.attributes().keySet()));
      case Type.ListType _ -> "This is a list, so pick an element first, as in [0]" + step + ".";
      case Type.SetType _ ->
          "This is a set, whose members have no keys. Use one(...) or a for expression.";
      default -> "This is " + type.describe() + ", which has no " + step + ".";
    };
  }
}
