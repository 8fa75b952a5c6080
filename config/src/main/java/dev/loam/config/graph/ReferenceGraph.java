package dev.loam.config.graph;

import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Dialect;
import dev.loam.config.tree.Resource;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.model.address.ConfigResource;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/**
 * What depends on what, built once from the text. It alone decides cycles, targeting, the spread of
 * {@code create_before_destroy}, deferred reads and the dependencies stored in state, so a
 * reference in a branch that is never taken counts like any other.
 */
public final class ReferenceGraph {
  private final Configuration configuration;
  private final Map<Node, List<Edge>> edges;
  private final Set<String> outputsCreatedFirst;
  private final Digraph<Node> order = new Digraph<>();
  private final List<ConfigResource> resources;
  private final Map<Node, BitSet> upstream = new HashMap<>();
  private final Map<Node, List<ConfigResource>> upstreamLists = new ConcurrentHashMap<>();

  private ReferenceGraph(
      Configuration configuration, Map<Node, List<Edge>> edges, Set<String> outputsCreatedFirst) {
    this.configuration = configuration;
    this.outputsCreatedFirst = outputsCreatedFirst;
    this.edges = edges;
    edges.forEach((node, outgoing) -> {
      order.add(node);
      outgoing.forEach(edge -> order.require(node, edge.target()));
    });
    resources =
        order.nodes().stream()
            .<ConfigResource>mapMulti((node, sink) -> {
              if (node instanceof Node.Block(ConfigResource address)
                  && address.name().mode().isResource()) {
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
  }

  /** Reports references that lead nowhere, and leaves them out. Throws if there is a cycle. */
  public static ReferenceGraph build(Configuration configuration, Diagnostics diagnostics) {
    Map<Node, List<Edge>> edges = new LinkedHashMap<>();
    configuration
        .modules()
        .values()
        .forEach(module -> new EdgeFinder(configuration, module, edges, diagnostics).find());
    ReferenceGraph graph = new ReferenceGraph(configuration, edges, Set.of());
    List<Diagnostic> cycles = graph.order.cycles().stream().map(graph::explain).toList();
    if (!cycles.isEmpty()) {
      throw new DiagnosticException(cycles);
    }
    return graph;
  }

  /** The same with more nodes and edges, which must close no cycle. */
  public ReferenceGraph with(Map<Node, List<Edge>> added) {
    Map<Node, List<Edge>> all = new LinkedHashMap<>(edges);
    added.forEach(
        (node, more) -> all.put(node, Stream.concat(edges(node).stream(), more.stream()).toList()));
    return added.isEmpty() ? this : new ReferenceGraph(configuration, all, outputsCreatedFirst);
  }

  /**
   * For deciding what a run takes in: a resource brings its triggers. It has cycles, and is no
   * order.
   */
  public ReferenceGraph withTriggers() {
    Map<Node, List<Edge>> added = new LinkedHashMap<>();
    for (Node node : nodes()) {
      if (node instanceof Node.Triggering(ConfigResource address)) {
        added.put(
            new Node.Block(address),
            List.of(new Edge(node, Edge.Kind.TRIGGER, null, edges(node).getLast().range())));
      }
    }
    return with(added);
  }

  /** The same nodes, without some of their edges. */
  public ReferenceGraph without(BiPredicate<Node, Edge> dropped) {
    Map<Node, List<Edge>> kept = new LinkedHashMap<>();
    boolean same = true;
    for (Node node : nodes()) {
      List<Edge> left = edges(node).stream().filter(edge -> !dropped.test(node, edge)).toList();
      kept.put(node, left);
      same &= left.size() == edges(node).size();
    }
    return same ? this : new ReferenceGraph(configuration, kept, outputsCreatedFirst);
  }

  /** The same, where {@code create_before_destroy} comes in through some root outputs. */
  public ReferenceGraph createdFirst(Set<String> outputs) {
    return outputs.isEmpty() ? this : new ReferenceGraph(configuration, edges, outputs);
  }

  /** The blocks of resources, data sources and ephemeral resources, sorted. */
  public List<ConfigResource> resources() {
    return resources;
  }

  Dialect dialect() {
    return configuration.dialect();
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

  /** All that waits for any of the given nodes, however indirectly. */
  public Set<Node> dependents(Collection<? extends Node> start) {
    Digraph<Node> reversed = new Digraph<>();
    nodes()
        .forEach(
            node -> order.prerequisites(node).forEach(needed -> reversed.require(needed, node)));
    return reversed.closure(
        start.stream().flatMap(node -> reversed.prerequisites(node).stream()).toList());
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

  /** What {@code create_before_destroy} spreads to from those of the nodes that ask for it. */
  public Set<Node> creatingFirst(Set<Node> nodes) {
    return closure(
        nodes.stream()
            .filter(node ->
                (node instanceof Node.Block(ConfigResource address)
                        && configuration.resource(address) instanceof Resource resource
                        && resource.lifecycle().createBeforeDestroy())
                    || (node instanceof Node.Result result
                        && result.module().isRoot()
                        && outputsCreatedFirst.contains(result.name())))
            .toList());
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
            case REFERENCE, IMPORT -> "refers to";
            case DEPENDS_ON -> "depends on";
            case TRIGGER -> "waits for";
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
