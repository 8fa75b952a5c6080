package dev.loam.config.graph;

import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Resource;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ModulePath;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What depends on what, built once from the text. It alone decides cycles, targeting, the spread of
 * {@code create_before_destroy}, deferred reads and the dependencies stored in state, so a
 * reference in a branch that is never taken counts like any other.
 */
public final class ReferenceGraph {
  private final Map<Node, List<Edge>> edges;
  private final Digraph<Node> order = new Digraph<>();
  private final List<ConfigResource> resources;
  private final Map<Node, BitSet> upstream = new HashMap<>();
  private final Map<Node, List<ConfigResource>> upstreamLists = new ConcurrentHashMap<>();
  private final Set<Node> createBeforeDestroy;

  private ReferenceGraph(Configuration configuration, Map<Node, List<Edge>> edges) {
    this.edges = edges;
    edges.forEach((node, outgoing) -> {
      order.add(node);
      outgoing.forEach(edge -> order.require(node, edge.target()));
    });
    resources =
        order.nodes().stream()
            .<ConfigResource>mapMulti((node, sink) -> {
              if (node instanceof Node.Block(ConfigResource address)) {
                sink.accept(address);
              }
            })
            .sorted()
            .toList();
    Map<Node, Integer> positions = new HashMap<>();
    resources.forEach(address -> positions.put(new Node.Block(address), positions.size()));
    for (Node node : order.sorted()) {
      BitSet reached = new BitSet();
      for (Node prerequisite : order.prerequisites(node)) {
        if (upstream.get(prerequisite) instanceof BitSet further) {
          reached.or(further);
        }
        if (positions.get(prerequisite) instanceof Integer position) {
          reached.set(position);
        }
      }
      upstream.put(node, reached);
    }
    createBeforeDestroy =
        order.closure(
            resources.stream()
                .filter(address ->
                    configuration.resource(address) instanceof Resource resource
                        && resource.lifecycle().createBeforeDestroy())
                .map(Node.Block::new)
                .toList());
  }

  /** Reports references that lead nowhere, and leaves them out. Throws if there is a cycle. */
  public static ReferenceGraph build(Configuration configuration, Diagnostics diagnostics) {
    Map<Node, List<Edge>> edges = new LinkedHashMap<>();
    configuration
        .modules()
        .values()
        .forEach(module -> new EdgeFinder(configuration, module, edges, diagnostics).find());
    ReferenceGraph graph = new ReferenceGraph(configuration, edges);
    List<Diagnostic> cycles = graph.order.cycles().stream().map(graph::explain).toList();
    if (!cycles.isEmpty()) {
      throw new DiagnosticException(cycles);
    }
    return graph;
  }

  public Set<Node> nodes() {
    return order.nodes();
  }

  public List<Edge> edges(Node node) {
    return edges.getOrDefault(node, List.of());
  }

  /** The given nodes and all that they wait for. */
  public Set<Node> closure(Collection<? extends Node> start) {
    return order.closure(start);
  }

  /** Every node but the provider configurations that nothing uses. */
  public Set<Node> used() {
    return closure(nodes().stream().filter(node -> !(node instanceof Node.ProviderSetup)).toList());
  }

  /** The order among some nodes, which must include all that they wait for. */
  public Digraph<Node> restrictedTo(Set<Node> nodes) {
    Digraph<Node> part = new Digraph<>();
    for (Node node : nodes) {
      part.add(node);
      order.prerequisites(node).forEach(prerequisite -> part.require(node, prerequisite));
    }
    return part;
  }

  /** Every resource that the node waits for, however indirectly, sorted. */
  public List<ConfigResource> upstream(Node node) {
    return upstreamLists.computeIfAbsent(
        node,
        _ -> upstream.getOrDefault(node, new BitSet()).stream().mapToObj(resources::get).toList());
  }

  /** Whether the resource, or anything downstream of it, asks for {@code create_before_destroy}. */
  public boolean createsBeforeDestroying(ConfigResource resource) {
    return createBeforeDestroy.contains(new Node.Block(resource));
  }

  /** The resources whose pending changes put a data source's read off until apply. */
  public Set<ConfigResource> holdingBack(ConfigResource address, Resource data) {
    Node node = new Node.Block(address);
    Set<ConfigResource> found =
        new LinkedHashSet<>(data.lifecycle().hasConditions() ? upstream(node) : List.of());
    for (Edge edge : edges(node)) {
      if (edge.target() instanceof Node.Block(ConfigResource named)) {
        found.add(named);
      }
    }
    addExplicit(node, found);
    for (ModulePath module = address.module(); !module.isRoot(); module = module.parent()) {
      addExplicit(new Node.Call(module), found);
    }
    found.removeIf(resource -> !resource.name().isManaged());
    return found;
  }

  private void addExplicit(Node node, Set<ConfigResource> found) {
    for (Edge edge : edges(node)) {
      if (edge.kind() == Edge.Kind.DEPENDS_ON) {
        found.addAll(
            edge.target() instanceof Node.Block(ConfigResource named)
                ? List.of(named)
                : upstream(edge.target()));
      }
    }
  }

  private Diagnostic explain(Set<Node> cycle) {
    Node start = cycle.iterator().next();
    List<Node> chain = order.chain(start, start, cycle);
    StringBuilder steps =
        new StringBuilder(
            "Each of these waits for the next, so none can go first. A reference counts even in a"
                + " branch that is not taken.\n");
    Range first = null;
    for (int i = 0; i < chain.size(); i++) {
      Node next = chain.get((i + 1) % chain.size());
      Edge edge =
          edges(chain.get(i)).stream()
              .filter(candidate -> candidate.target().equals(next))
              .findFirst()
              .orElseThrow();
      String verb =
          switch (edge.kind()) {
            case REFERENCE -> "refers to";
            case DEPENDS_ON -> "depends on";
            case STRUCTURE -> "needs";
          };
      steps.append("\n  %s %s %s (%s)".formatted(chain.get(i), verb, next, edge.range()));
      if (first == null && edge.reference() != null) {
        first = edge.range();
      }
    }
    return Diagnostic.error(
        chain.size() == 1 ? start + " refers to itself" : "Dependency cycle",
        steps.toString(),
        first);
  }
}
