package dev.loam.engine.order;

import dev.loam.config.graph.Digraph;
import dev.loam.model.address.ConfigResource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * Ordering that comes from what old objects depended on. It can contradict the configuration, as
 * when a dependency is reversed, so where edges would close a cycle the weakest give way.
 */
final class SoftEdges {
  /** From the strongest to the weakest. */
  enum Strength {
    /** A dependent is deleted before what it depends on. */
    DELETION,
    /**
     * The same, where the dependency was deposed earlier, so that the dependent may well have moved
     * on.
     */
    DEPOSED_DELETION,
    /** An object that is replaced before it is destroyed outlives the updates of its dependents. */
    HANDOVER,
    /**
     * The first rule between two providers, where one may be configured from the other's objects.
     */
    ACROSS_PROVIDERS,
    /** Deletions come before or after related changes. */
    SEQUENCE,
    /** The first rule, for a dependency that the configuration has and the old object never had. */
    INFERRED
  }

  record Edge(
      Step step,
      Step prerequisite,
      Strength strength,
      ConfigResource later,
      ConfigResource earlier) {}

  private final List<Edge> edges = new ArrayList<>();

  void add(Edge edge) {
    edges.add(edge);
  }

  List<Edge> all() {
    return edges;
  }

  /** Adds to an acyclic graph every edge that keeps it so, and returns the others. */
  List<Edge> addTo(Digraph<Step> graph) {
    edges.sort(Comparator.comparing(Edge::strength));
    List<Edge> added =
        edges.stream().filter(edge -> graph.require(edge.step(), edge.prerequisite())).toList();
    List<Edge> dropped = new ArrayList<>();
    for (Set<Step> cycle : added.isEmpty() ? List.<Set<Step>>of() : graph.cycles()) {
      List<Edge> suspects =
          added.stream()
              .filter(edge -> cycle.contains(edge.step()) && cycle.contains(edge.prerequisite()))
              .toList();
      suspects.forEach(edge -> graph.release(edge.step(), edge.prerequisite()));
      for (Edge edge : suspects) {
        if (graph.chain(edge.prerequisite(), edge.step(), cycle).isEmpty()) {
          graph.require(edge.step(), edge.prerequisite());
        } else {
          dropped.add(edge);
        }
      }
    }
    return dropped;
  }
}
