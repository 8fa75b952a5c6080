package dev.loam.engine.move;

import dev.loam.config.graph.Digraph;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * Puts {@code moved} blocks in the order that lets them chain and nest, whatever their order in the
 * files.
 */
final class MoveOrder {
  /** Two blocks, by number, of which one moves something within what the other moves. */
  private record Nested(int later, int earlier) {}

  private final List<Statement> statements;
  private final List<AddressPattern> sources;
  private final List<AddressPattern> destinations;
  private final Digraph<Integer> order = new Digraph<>();
  private final List<Nested> nested = new ArrayList<>();
  private final Diagnostics errors = new Diagnostics();

  private MoveOrder(List<Statement> statements) {
    this.statements = statements;
    sources = statements.stream().map(Statement::source).toList();
    destinations = statements.stream().map(Statement::destination).toList();
  }

  /** Throws if the blocks contradict each other. */
  static List<Statement> of(List<Statement> statements) {
    MoveOrder moves = new MoveOrder(statements);
    moves.relateAll();
    moves.refuseCircles();
    moves.errors.throwIfErrors();
    moves.orderNested();
    return moves.order.sorted().stream().map(statements::get).toList();
  }

  private void relateAll() {
    PatternIndex ends = new PatternIndex();
    for (int i = 0; i < statements.size(); i++) {
      ends.add(sources.get(i), i);
      ends.add(destinations.get(i), i);
    }
    for (int later = 0; later < statements.size(); later++) {
      order.add(later);
      Set<Integer> related = ends.overlapping(sources.get(later));
      related.addAll(ends.overlapping(destinations.get(later)));
      for (int earlier : related) {
        refuseAmbiguity(earlier, later);
        relate(earlier, later);
      }
    }
  }

  private void refuseAmbiguity(int earlier, int later) {
    boolean sameSource = sources.get(earlier).equals(sources.get(later));
    if (earlier < later
        && sameSource != destinations.get(earlier).equals(destinations.get(later))) {
      errors.error(
          "Ambiguous move",
          "The block at %s has the same \"%s\" as this one, and another \"%s\"."
              .formatted(place(earlier), sameSource ? "from" : "to", sameSource ? "to" : "from"),
          place(later));
    }
  }

  private void relate(int earlier, int later) {
    AddressPattern source = sources.get(later);
    if (feeds(earlier, later) && destinations.get(earlier).length() == source.length()) {
      order.require(later, earlier);
    } else if (earlier != later
        && (feeds(earlier, later)
            || (sources.get(earlier).length() > source.length()
                && sources.get(earlier).overlaps(source)))) {
      nested.add(new Nested(later, earlier));
    }
  }

  private boolean feeds(int earlier, int later) {
    return destinations.get(earlier).overlaps(sources.get(later));
  }

  private void refuseCircles() {
    for (Set<Integer> cycle : order.cycles()) {
      List<Range> places = cycle.stream().map(this::place).toList();
      errors.error(
          "Moves go round in a circle",
          "These blocks lead back to where they start, so the object has no final address: "
              + places
              + ".",
          places.getFirst());
    }
  }

  /**
   * Giving a module a key nests both ways with the moves inside it, and either order then works.
   */
  private void orderNested() {
    nested.sort(Comparator.comparing(pair -> feeds(pair.earlier(), pair.later())));
    for (Nested pair : nested) {
      if (order.chain(pair.earlier(), pair.later(), order.nodes()).isEmpty()) {
        order.require(pair.later(), pair.earlier());
      }
    }
  }

  private Range place(int number) {
    return statements.get(number).block().range();
  }
}
