package dev.loam.engine.explain;

import dev.loam.config.graph.Digraph;
import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.plan.ResourceChange;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;

/** The order among the blocks that a plan changes. */
final class Dependencies {
  /** Keeps a value that gathers thousands of blocks from being copied to each of its readers. */
  private static final int MOST_FOR_ONE = 50;

  private Dependencies() {}

  static SequencedMap<ConfigResource, List<ConfigResource>> among(
      ReferenceGraph graph, List<ResourceChange> changes) {
    Set<ConfigResource> changing =
        changes.stream()
            .map(change -> change.address().resource().config())
            .collect(Collectors.toCollection(LinkedHashSet::new));
    Digraph<Node> order = graph.restrictedTo(graph.nodes());
    Map<Node, List<ConfigResource>> passedOn = new HashMap<>();
    SequencedMap<ConfigResource, List<ConfigResource>> found = new LinkedHashMap<>();
    for (Node node : order.sorted()) {
      List<ConfigResource> nearest =
          order.prerequisites(node).stream()
              .flatMap(each -> passedOn.getOrDefault(each, List.of()).stream())
              .distinct()
              .limit(MOST_FOR_ONE)
              .toList();
      if (node instanceof Node.Block(ConfigResource address) && changing.contains(address)) {
        found.put(address, nearest);
        passedOn.put(node, List.of(address));
      } else {
        passedOn.put(node, nearest);
      }
    }
    changing.forEach(address -> found.putIfAbsent(address, List.of()));
    return found;
  }
}
