package dev.loam.engine.plan;

import dev.loam.config.graph.Digraph;
import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Resource;
import dev.loam.engine.move.Moves;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ProviderAddress;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Sees that an object whose block, or whose provider key, is gone has the provider that made it.
 */
record StoredProviders(Configuration configuration, Moves moves) {
  /**
   * Has each block wait for those providers too. One that is now configured from the block itself
   * cannot come first, and is missed only if some object does turn out to need it.
   */
  void addTo(Digraph<Node> order, ReferenceGraph graph) {
    Deque<Node> open = new ArrayDeque<>(order.nodes());
    while (open.poll() instanceof Node node) {
      if (!(node instanceof Node.Block(ConfigResource address))) {
        continue;
      }
      for (ProviderAddress provider : of(address)) {
        Node setup = new Node.ProviderSetup(provider);
        List<Node> missing =
            graph.closure(List.of(setup)).stream()
                .filter(needed -> !order.nodes().contains(needed))
                .toList();
        for (Node needed : missing) {
          order.add(needed);
          graph.edges(needed).forEach(edge -> order.require(needed, edge.target()));
        }
        open.addAll(missing);
        if (!order.closure(List.of(setup)).contains(node)) {
          order.require(node, setup);
        }
      }
    }
  }

  private List<ProviderAddress> of(ConfigResource address) {
    if (!address.name().isManaged()
        || (configuration.resource(address) instanceof Resource block
            && block.providerKey() == null)) {
      return List.of();
    }
    return moves.at(address).stream()
        .map(placed -> placed.object().provider().configuration())
        .distinct()
        .filter(configuration::canConfigure)
        .toList();
  }
}
