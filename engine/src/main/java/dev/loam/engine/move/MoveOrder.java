package dev.loam.engine.move;

import dev.loam.config.graph.Digraph;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Puts {@code moved} blocks in the order that lets them chain and nest, whatever their order in the
 * files.
 */
final class MoveOrder {
  private MoveOrder() {}

  private record Ends(
      Statement statement, List<Optional<Object>> from, List<Optional<Object>> to) {}

  /** Throws if the blocks contradict each other. */
  static List<Statement> of(List<Statement> statements) {
    List<Ends> all =
        statements.stream()
            .map(each ->
                new Ends(each, each.pattern(each.block().from()), each.pattern(each.block().to())))
            .toList();
    Diagnostics errors = new Diagnostics();
    Digraph<Integer> order = new Digraph<>();
    List<int[]> nested = new ArrayList<>();
    for (int later = 0; later < all.size(); later++) {
      order.add(later);
      Ends second = all.get(later);
      for (int earlier = 0; earlier < all.size(); earlier++) {
        Ends first = all.get(earlier);
        if (earlier < later
            && first.from().equals(second.from()) != first.to().equals(second.to())) {
          errors.error(
              "Ambiguous move",
              "The block at %s has the same \"%s\" as this one, and another \"%s\"."
                  .formatted(
                      first.statement().block().range(),
                      first.from().equals(second.from()) ? "from" : "to",
                      first.from().equals(second.from()) ? "to" : "from"),
              second.statement().block().range());
        }
        if (first.to().size() == second.from().size() && overlap(first.to(), second.from())) {
          order.require(later, earlier);
        } else if (earlier != later
            && (overlap(first.to(), second.from())
                || (first.from().size() > second.from().size()
                    && overlap(first.from(), second.from())))) {
          nested.add(new int[] {later, earlier});
        }
      }
    }
    for (Set<Integer> cycle : order.cycles()) {
      List<Range> places =
          cycle.stream().map(index -> statements.get(index).block().range()).toList();
      errors.error(
          "Moves go round in a circle",
          "These blocks lead back to where they start, so the object has no final address: "
              + places
              + ".",
          places.getFirst());
    }
    errors.throwIfErrors();
    // Giving a module a key nests both ways with the moves inside it, and either order then works.
    nested.sort(
        Comparator.comparing(pair -> overlap(all.get(pair[1]).to(), all.get(pair[0]).from())));
    for (int[] pair : nested) {
      if (order.chain(pair[1], pair[0], order.nodes()).isEmpty()) {
        order.require(pair[0], pair[1]);
      }
    }
    return order.sorted().stream().map(statements::get).toList();
  }

  /** Whether one names the other, or something within it. */
  private static boolean overlap(List<Optional<Object>> left, List<Optional<Object>> right) {
    for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
      if (left.get(i).isPresent()
          && right.get(i).isPresent()
          && !left.get(i).equals(right.get(i))) {
        return false;
      }
    }
    return true;
  }
}
