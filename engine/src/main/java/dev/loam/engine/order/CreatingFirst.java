package dev.loam.engine.order;

import dev.loam.config.graph.Edge;
import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Dialect;
import dev.loam.config.tree.Resource;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.ResourceChange;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BiPredicate;

/**
 * Where {@code create_before_destroy} spreads to in an apply, which changed objects record. Like
 * order, it passes through a literal index to that instance alone, if the instance changes.
 */
public final class CreatingFirst {
  private record Keyed(ConfigResource block, InstanceKey key) {
    static Keyed of(ResourceChange change) {
      return new Keyed(change.address().resource().config(), change.address().instance().key());
    }
  }

  private final Dialect dialect;
  private final Set<Node> whole = new HashSet<>();
  private final Set<Keyed> keyed = new HashSet<>();

  /**
   * {@code changing} says whether the instance of a key has an operation, if only for conditions.
   */
  CreatingFirst(
      Configuration configuration,
      ReferenceGraph graph,
      BiPredicate<ConfigResource, InstanceKey> changing) {
    dialect = configuration.dialect();
    for (Node node : graph.creatingFirst(graph.nodes())) {
      if (node instanceof Node.Block(ConfigResource address)
          && configuration.resource(address) instanceof Resource block
          && block.lifecycle().createBeforeDestroy()) {
        whole.add(node);
      }
      for (Edge edge : graph.edges(node)) {
        if (edge.target() instanceof Node.Block(ConfigResource named)
            && edge.key() instanceof InstanceKey key
            && changing.test(named, key)) {
          keyed.add(new Keyed(named, key));
        } else {
          whole.add(edge.target());
        }
      }
    }
  }

  /** Whether the object that a create or an update leaves is stored with the setting. */
  public boolean holdsFor(ResourceChange change) {
    ConfigResource block = change.address().resource().config();
    return whole.contains(new Node.Block(block))
        || keyed.contains(Keyed.of(change))
        || (dialect == Dialect.OPENTOFU && change.action() == Action.CREATE_THEN_DELETE);
  }
}
