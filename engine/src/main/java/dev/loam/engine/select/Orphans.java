package dev.loam.engine.select;

import dev.loam.config.graph.Edge;
import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Configuration;
import dev.loam.hcl.source.Range;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.state.StoredObject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Gives the resources that only the state knows their places in the reference graph. */
public final class Orphans {
  private Orphans() {}

  /**
   * An object whose block has left a module still waits for that module's call, and whatever waits
   * for all of the module waits for it.
   */
  public static ReferenceGraph addedTo(
      ReferenceGraph graph, Configuration configuration, Map<ObjectAddress, StoredObject> objects) {
    Map<ConfigResource, Set<Node>> providers = new TreeMap<>();
    objects.forEach((address, object) -> {
      ConfigResource block = address.resource().config();
      if (configuration.resource(block) == null) {
        providers
            .computeIfAbsent(block, _ -> new HashSet<>())
            .add(new Node.ProviderSetup(object.provider().configuration()));
      }
    });
    Map<Node, List<Edge>> added = new LinkedHashMap<>();
    providers.forEach((block, setups) -> {
      Node orphan = new Node.Block(block);
      Node completion = new Node.Completion(block.module());
      if (!graph.nodes().contains(completion)) {
        added.put(orphan, List.of());
        return;
      }
      Range call = configuration.call(block.module()).range();
      added.put(
          orphan,
          List.of(new Edge(new Node.Call(block.module()), Edge.Kind.STRUCTURE, null, call)));
      // Its provider may itself be configured from the whole module.
      if (!graph.closure(setups).contains(completion)) {
        added
            .computeIfAbsent(completion, _ -> new ArrayList<>())
            .add(new Edge(orphan, Edge.Kind.STRUCTURE, null, call));
      }
    });
    return graph.with(added);
  }
}
