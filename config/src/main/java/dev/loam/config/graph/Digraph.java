package dev.loam.config.graph;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;

/** Nodes that wait for other nodes. Everything keeps insertion order, and nothing recurses. */
public final class Digraph<N> {
  private final Map<N, Set<N>> prerequisites = new LinkedHashMap<>();

  public void add(N node) {
    prerequisites.computeIfAbsent(node, _ -> new LinkedHashSet<>(2));
  }

  /** Makes {@code node} wait for {@code prerequisite}, and says whether that is new. */
  public boolean require(N node, N prerequisite) {
    add(prerequisite);
    return prerequisites.computeIfAbsent(node, _ -> new LinkedHashSet<>(2)).add(prerequisite);
  }

  public void release(N node, N prerequisite) {
    requireNonNull(prerequisites.get(node)).remove(prerequisite);
  }

  public Set<N> nodes() {
    return Collections.unmodifiableSet(prerequisites.keySet());
  }

  public Set<N> prerequisites(N node) {
    return Collections.unmodifiableSet(prerequisites.getOrDefault(node, Set.of()));
  }

  /** The given nodes and all that they wait for, however indirectly. */
  public Set<N> closure(Collection<? extends N> start) {
    Set<N> reached = new LinkedHashSet<>(start);
    Deque<N> open = new ArrayDeque<>(reached);
    while (!open.isEmpty()) {
      for (N prerequisite : prerequisites(open.remove())) {
        if (reached.add(prerequisite)) {
          open.add(prerequisite);
        }
      }
    }
    return reached;
  }

  /**
   * A shortest chain of waiting that leads from one node to another without leaving {@code within}.
   * It has the first node and not the last, and is empty if there is none.
   */
  public List<N> chain(N from, N to, Set<N> within) {
    Map<N, N> cameFrom = new HashMap<>();
    Deque<N> open = new ArrayDeque<>(List.of(from));
    while (!open.isEmpty()) {
      N node = open.remove();
      for (N next : prerequisites(node)) {
        if (next.equals(to)) {
          List<N> chain = new ArrayList<>();
          for (N step = node; step != null; step = cameFrom.get(step)) {
            chain.add(step);
          }
          return chain.reversed();
        }
        if (within.contains(next)
            && !next.equals(from)
            && cameFrom.putIfAbsent(next, node) == null) {
          open.add(next);
        }
      }
    }
    return List.of();
  }

  /** The groups of nodes that wait for each other. */
  public List<Set<N>> cycles() {
    return components().stream()
        .filter(
            group -> group.size() > 1 || prerequisites(group.getFirst()).contains(group.getFirst()))
        .<Set<N>>map(LinkedHashSet::new)
        .toList();
  }

  /** Every node, after all that it waits for, cycles apart. */
  public List<N> sorted() {
    return components().stream().flatMap(List::stream).toList();
  }

  /**
   * For each node, the weight of the heaviest chain that starts with it and goes on to what waits.
   */
  public Map<N, Integer> remaining(ToIntFunction<N> weight) {
    Map<N, Integer> remaining = new HashMap<>();
    for (N node : sorted().reversed()) {
      int chain = remaining.merge(node, weight.applyAsInt(node), Integer::sum);
      prerequisites(node).forEach(needed -> remaining.merge(needed, chain, Math::max));
    }
    return remaining;
  }

  /** The same order, without the edges that others imply. There must be no cycle. */
  public Digraph<N> reduced() {
    Digraph<N> reduced = new Digraph<>();
    Map<N, Integer> positions = new HashMap<>();
    List<BitSet> reaches = new ArrayList<>();
    for (N node : sorted()) {
      BitSet reached = new BitSet();
      prerequisites(node)
          .forEach(needed -> reached.or(reaches.get(requireNonNull(positions.get(needed)))));
      reduced.add(node);
      for (N needed : prerequisites(node)) {
        int position = requireNonNull(positions.get(needed));
        if (!reached.get(position)) {
          reduced.require(node, needed);
        }
        reached.set(position);
      }
      positions.put(node, reaches.size());
      reaches.add(reached);
    }
    return reduced;
  }

  private static final class Visit<N> {
    final N node;
    final int index;
    final Iterator<N> remaining;
    int lowest;
    boolean placed;

    Visit(N node, int index, Iterator<N> remaining) {
      this.node = node;
      this.index = index;
      this.remaining = remaining;
      this.lowest = index;
    }
  }

  /** Tarjan's strongly connected components, prerequisites first. */
  private List<List<N>> components() {
    List<List<N>> components = new ArrayList<>();
    Map<N, Visit<N>> visits = new HashMap<>();
    Deque<Visit<N>> path = new ArrayDeque<>();
    Deque<Visit<N>> unplaced = new ArrayDeque<>();
    Consumer<N> enter =
        node -> {
          Visit<N> visit = new Visit<>(node, visits.size(), prerequisites(node).iterator());
          visits.put(node, visit);
          path.push(visit);
          unplaced.push(visit);
        };
    for (N root : prerequisites.keySet()) {
      if (!visits.containsKey(root)) {
        enter.accept(root);
      }
      while (!path.isEmpty()) {
        Visit<N> visit = path.element();
        if (visit.remaining.hasNext()) {
          N next = visit.remaining.next();
          Visit<N> seen = visits.get(next);
          if (seen == null) {
            enter.accept(next);
          } else if (!seen.placed) {
            visit.lowest = Math.min(visit.lowest, seen.index);
          }
          continue;
        }
        path.pop();
        if (visit.lowest < visit.index) {
          path.element().lowest = Math.min(path.element().lowest, visit.lowest);
          continue;
        }
        List<N> component = new ArrayList<>(1);
        while (!visit.placed) {
          Visit<N> member = unplaced.pop();
          member.placed = true;
          component.add(member.node);
        }
        components.add(component.reversed());
      }
    }
    return components;
  }
}
