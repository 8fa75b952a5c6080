package dev.loam.config.graph;

import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Repetition;
import dev.loam.config.tree.Resource;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.FunctionCall;
import dev.loam.hcl.syntax.Indexing;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ResourceMode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The references of one node that need less than the whole of a repeated resource or module.
 *
 * @param keys for each reference that reads one instance, the expression that says which
 * @param counted the reference in {@code count = length(a)}, if {@code a} is indexed too
 * @param mirrored the reference in a resource's {@code for_each = a}, each of whose instances needs
 *     the one of the same key
 */
public record NarrowUses(
    Map<Traversal, Expression> keys, @Nullable Traversal counted, @Nullable Traversal mirrored) {
  public static final NarrowUses NONE = new NarrowUses(Map.of(), null, null);

  public static NarrowUses of(Configuration configuration, ReferenceGraph graph, Node node) {
    Map<Traversal, Repetition> whole = wholeCollections(configuration, graph.edges(node));
    if (whole.isEmpty()) {
      return NONE;
    }
    return switch (node) {
      case Node.Block(ConfigResource address)
          when address.name().mode() != ResourceMode.EPHEMERAL
              && address.name().mode().isResource()
              && configuration.resource(address) instanceof Resource block ->
          of(block, whole);
      case Node.Input(ModulePath module, String name)
          when !module.isRoot()
              && configuration.call(module).arguments().get(name) instanceof Attribute argument ->
          new NarrowUses(
              keys(Expressions.indexings(argument.expression()).stream(), whole), null, null);
      case Node.Call(ModulePath child) ->
          new NarrowUses(
              Map.of(),
              counted(
                  configuration.call(child).repetition(),
                  whole,
                  configuration.call(child).arguments().values().stream()
                      .flatMap(argument -> Expressions.indexings(argument.expression()).stream())
                      .map(Indexing::collection)),
              null);
      default -> NONE;
    };
  }

  private static NarrowUses of(Resource block, Map<Traversal, Repetition> whole) {
    Traversal mirrored =
        block.providerKey() == null
                && block.repetition() instanceof Repetition.ForEach(Expression each)
                && resource(each, whole) instanceof Traversal named
                && whole.get(named) instanceof Repetition.ForEach
            ? named
            : null;
    Stream<Indexing> indexings =
        Stream.concat(
            Stream.concat(
                    Stream.of(block.body()),
                    block.provisioners().stream()
                        .flatMap(each ->
                            Stream.concat(Stream.of(each.body()), each.connections().stream())))
                .flatMap(body -> body.indexings().stream()),
            Stream.concat(
                    block.lifecycle().preconditions().stream(),
                    block.lifecycle().postconditions().stream())
                .flatMap(condition -> Stream.of(condition.test(), condition.message()))
                .flatMap(expression -> Expressions.indexings(expression).stream()));
    Map<Traversal, Expression> keys =
        keys(indexings.filter(each -> mirrored == null || !readsEachValue(each.key())), whole);
    return new NarrowUses(
        keys, counted(block.repetition(), whole, keys.keySet().stream()), mirrored);
  }

  /** Whether the reference needs to know only which instances there are, for the node to start. */
  public boolean needsKeysOnly(Traversal reference) {
    return reference.equals(counted) || reference.equals(mirrored);
  }

  private static Map<Traversal, Expression> keys(
      Stream<Indexing> indexings, Map<Traversal, Repetition> whole) {
    Map<Traversal, Expression> keys = new LinkedHashMap<>();
    indexings
        .filter(each -> whole.containsKey(each.collection()))
        .forEach(each -> keys.put(each.collection(), each.key()));
    return keys;
  }

  private static @Nullable Traversal counted(
      Repetition repetition, Map<Traversal, Repetition> whole, Stream<Traversal> indexed) {
    return repetition instanceof Repetition.Count(FunctionCall call)
            && call.name().equals("length")
            && call.arguments().size() == 1
            && !call.expandsLast()
            && resource(call.arguments().getFirst(), whole) instanceof Traversal named
            && indexed.map(Reference::parse).anyMatch(Reference.parse(named)::equals)
        ? named
        : null;
  }

  private static @Nullable Traversal resource(
      Expression expression, Map<Traversal, Repetition> whole) {
    return expression instanceof Expression.Reference(Traversal named)
            && whole.containsKey(named)
            && Reference.parse(named) instanceof Reference.ToResource
        ? named
        : null;
  }

  private static boolean readsEachValue(Expression expression) {
    return Expressions.references(expression).stream()
        .anyMatch(each -> Reference.parse(each).equals(new Reference.ToContext("each", "value")));
  }

  /** Two references in one JSON string may not be told apart, so such twins are left out. */
  private static Map<Traversal, Repetition> wholeCollections(
      Configuration configuration, List<Edge> edges) {
    Map<Traversal, Repetition> whole = new HashMap<>();
    Set<Traversal> twins = new HashSet<>();
    for (Edge edge : edges) {
      if (edge.kind() == Edge.Kind.REFERENCE
          && edge.reference() instanceof Traversal reference
          && namesAll(reference)
          && repetition(configuration, edge.target()) instanceof Repetition repetition
          && repetition.hasKeys()
          && whole.put(reference, repetition) != null) {
        twins.add(reference);
      }
    }
    whole.keySet().removeAll(twins);
    return whole;
  }

  private static boolean namesAll(Traversal reference) {
    return switch (Reference.parse(reference)) {
      case Reference.ToResource resource ->
          resource.name().mode() != ResourceMode.EPHEMERAL
              && reference.steps().size() == resource.steps();
      case Reference.ToModule _ -> reference.steps().size() == 1;
      default -> false;
    };
  }

  /** How the resource, or the module that an output or a completion belongs to, is repeated. */
  public static @Nullable Repetition repetition(Configuration configuration, Node target) {
    return switch (target) {
      case Node.Block(ConfigResource address)
          when configuration.resource(address) instanceof Resource block ->
          block.repetition();
      case Node.Completion _, Node.Result _ -> configuration.call(target.module()).repetition();
      default -> null;
    };
  }
}
