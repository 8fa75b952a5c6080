package dev.loam.config.graph;

import dev.loam.config.tree.Configuration;
import dev.loam.model.address.ConfigResource;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The order among resources alone, without the edges that others imply. */
public final class ResourceGraph {
  private ResourceGraph() {}

  public static Digraph<ConfigResource> of(Configuration configuration, ReferenceGraph graph) {
    Digraph<ConfigResource> reduced = new Digraph<>();
    Comparator<ConfigResource> latestFirst =
        Comparator.comparingInt(address -> -graph.upstream(new Node.Block(address)).size());
    configuration
        .modules()
        .forEach((path, module) ->
            module.resources().keySet().stream()
                .filter(name -> name.mode().isResource())
                .forEach(name -> reduced.add(new ConfigResource(path, name))));
    for (ConfigResource resource : List.copyOf(reduced.nodes())) {
      Set<ConfigResource> implied = new HashSet<>();
      for (ConfigResource upstream :
          graph.upstream(new Node.Block(resource)).stream().sorted(latestFirst).toList()) {
        if (!implied.contains(upstream)) {
          reduced.require(resource, upstream);
          implied.addAll(graph.upstream(new Node.Block(upstream)));
        }
      }
    }
    return reduced;
  }
}
