package dev.loam.run.link;

import static java.util.Objects.requireNonNullElse;

import dev.loam.config.graph.Edge;
import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Local;
import dev.loam.config.tree.Resource;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ModulePath;
import dev.loam.run.manifest.AccessPath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which outputs of a {@code terraform_remote_state} a configuration uses. Where the text does not
 * tell, it may use any.
 */
public final class OutputUses {
  public static final String ANY = AccessPath.ANY;

  private record Use(Node user, Edge edge) {}

  private final Configuration configuration;
  private final Map<Node, List<Use>> uses = new HashMap<>();

  public OutputUses(Configuration configuration, ReferenceGraph graph) {
    this.configuration = configuration;
    graph
        .nodes()
        .forEach(user ->
            graph.edges(user).stream()
                .filter(edge -> edge.kind() != Edge.Kind.STRUCTURE)
                .forEach(edge ->
                    uses.computeIfAbsent(edge.target(), _ -> new ArrayList<>())
                        .add(new Use(user, edge))));
  }

  public static boolean overlap(Set<String> used, Set<String> names) {
    return used.contains(ANY) ? !names.isEmpty() : used.stream().anyMatch(names::contains);
  }

  /** Those that some nodes use. A local or a variable that only passes them on does not count. */
  public Set<String> of(ConfigResource link, Predicate<Node> counted) {
    boolean keyed =
        configuration.resource(link) instanceof Resource block && block.repetition().hasKeys();
    Set<String> found = new TreeSet<>();
    follow(
        new Node.Block(link), keyed ? List.of(ANY, "outputs") : List.of("outputs"), counted, found);
    return found;
  }

  /** {@code way} leads from the holder's value to the outputs. */
  private void follow(Node holder, List<String> way, Predicate<Node> counted, Set<String> found) {
    for (Use use : uses.getOrDefault(holder, List.of())) {
      if (!counted.test(use.user())) {
        continue;
      }
      Traversal reference = use.edge().reference();
      if (reference == null || use.edge().kind() == Edge.Kind.DEPENDS_ON) {
        found.add(ANY);
        continue;
      }
      List<String> whole = AccessPath.of(reference, Scope.CONSTANT);
      int named = holder instanceof Node.Block ? 2 : 1;
      List<String> path = whole.subList(Math.min(named, whole.size()), whole.size());
      if (IntStream.range(0, Math.min(path.size(), way.size()))
          .anyMatch(i ->
              !path.get(i).equals(way.get(i))
                  && !path.get(i).equals(ANY)
                  && !way.get(i).equals(ANY))) {
        continue;
      }
      if (path.size() > way.size()) {
        found.add(path.get(way.size()));
      } else if (formula(use.user()) instanceof Expression formula
          && placeOf(reference, formula) instanceof List<String> place) {
        follow(
            use.user(),
            Stream.concat(place.stream(), way.stream().skip(path.size())).toList(),
            counted,
            found);
      } else {
        found.add(ANY);
      }
    }
  }

  private @Nullable Expression formula(Node node) {
    return switch (node) {
      case Node.LocalValue(ModulePath module, String name)
          when configuration.module(module).locals().get(name) instanceof Local local ->
          local.expression();
      case Node.Input(ModulePath module, String name)
          when !module.isRoot()
              && configuration.call(module).arguments().get(name) instanceof Attribute argument ->
          argument.expression();
      default -> null;
    };
  }

  /**
   * Where the reference stands in a value, if it is the whole or a member of objects that are
   * written out.
   */
  private static @Nullable List<String> placeOf(Traversal reference, Expression expression) {
    if (expression.range().equals(reference.range())) {
      return List.of();
    }
    for (Expression.Item item :
        requireNonNullElse(Expressions.asMap(expression), List.<Expression.Item>of())) {
      if (Expressions.asKey(item.key()) instanceof String key
          && placeOf(reference, item.value()) instanceof List<String> inner) {
        return Stream.concat(Stream.of(key), inner.stream()).toList();
      }
    }
    return null;
  }
}
