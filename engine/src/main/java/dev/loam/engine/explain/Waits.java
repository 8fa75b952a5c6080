package dev.loam.engine.explain;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Edge;
import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Resource;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ModulePath;
import dev.loam.model.plan.ResourceChange;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says why a data source with known arguments is not read until apply. */
record Waits(PlanIndex index, ReferenceGraph graph, ResourceChange read) {
  @Nullable Answer explain() {
    ConfigResource address = read.address().resource().config();
    Node node = new Node.Block(address);
    Answer own =
        through(node, Edge.Kind.DEPENDS_ON, "It waits because of its depends_on, which names ");
    if (own != null) {
      return own;
    }
    for (ModulePath module = address.module(); !module.isRoot(); module = module.parent()) {
      if (through(
              new Node.Call(module),
              Edge.Kind.DEPENDS_ON,
              "It waits because of the depends_on of " + module + ", which names ")
          instanceof Answer answer) {
        return answer;
      }
    }
    return through(node, Edge.Kind.REFERENCE, "It waits because it refers to ");
  }

  private @Nullable Answer through(Node node, Edge.Kind kind, String because) {
    Resource block = requireNonNull(index.block(read));
    for (Edge edge : graph.edges(node)) {
      if (edge.kind() != kind) {
        continue;
      }
      List<ConfigResource> awaited = new ArrayList<>();
      if (edge.target() instanceof Node.Block(ConfigResource named)) {
        awaited.add(named);
      }
      if (block.lifecycle().hasConditions()
          || (kind == Edge.Kind.DEPENDS_ON && awaited.isEmpty())) {
        awaited.addAll(graph.upstream(edge.target()));
      }
      for (ConfigResource resource : awaited) {
        if (index.pending(resource, read.address().resource().module())
            instanceof ResourceChange change) {
          return Answer.ask(change, null)
              .after(
                  because
                      + edge.reference()
                      + ", and "
                      + change.address()
                      + " has a change pending",
                  edge.range());
        }
      }
    }
    return null;
  }
}
