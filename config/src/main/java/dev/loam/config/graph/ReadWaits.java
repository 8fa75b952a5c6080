package dev.loam.config.graph;

import dev.loam.config.tree.Dialect;
import dev.loam.config.tree.Resource;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ModulePath;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The rule for which pending changes put a read off until apply. */
public final class ReadWaits {
  /**
   * One piece of text that makes a reader wait.
   *
   * @param owner the reader itself, or the call of a module
   * @param resources the managed ones that it waits for because of this text
   */
  public record Wait(Node owner, Edge edge, List<ConfigResource> resources) {}

  private ReadWaits() {}

  public static Set<ConfigResource> resources(
      ReferenceGraph graph, ConfigResource address, Resource reader) {
    Set<ConfigResource> all = new HashSet<>();
    of(graph, address, reader).forEach(wait -> all.addAll(wait.resources()));
    if (reader.lifecycle().hasConditions()) {
      all.addAll(managed(graph.upstream(new Node.Block(address)).stream()));
    }
    return all;
  }

  /**
   * A resource that the reader names counts alone, and a value that it refers to not at all. The
   * rest count with everything upstream: the {@code depends_on} of a module around it or, in
   * Terraform, of one that it or such a module's repetition reads as a whole, any other entry of
   * its own, and all references of a reader that has conditions.
   */
  public static List<Wait> of(ReferenceGraph graph, ConfigResource address, Resource reader) {
    Node node = new Node.Block(address);
    boolean checked = reader.lifecycle().hasConditions();
    List<Wait> waits = new ArrayList<>();
    for (Edge edge : edges(graph, node, Edge.Kind.DEPENDS_ON)) {
      boolean ofResource = edge.target() instanceof Node.Block;
      if (ofResource || isHeeded(graph, edge)) {
        waits.add(wait(graph, node, edge, checked || !ofResource));
      }
    }
    Set<ModulePath> seen = new HashSet<>();
    for (ModulePath module = address.module(); !module.isRoot(); module = module.parent()) {
      waits.addAll(ofCall(graph, module, seen));
    }
    for (Edge edge : edges(graph, node, Edge.Kind.REFERENCE)) {
      waits.add(wait(graph, node, edge, checked));
      waits.addAll(ofWholeModule(graph, edge.target(), seen));
    }
    return waits;
  }

  private static List<Wait> ofWholeModule(ReferenceGraph graph, Node read, Set<ModulePath> seen) {
    return read instanceof Node.Completion(ModulePath module)
            && graph.dialect() == Dialect.TERRAFORM
        ? ofCall(graph, module, seen)
        : List.of();
  }

  private static List<Wait> ofCall(ReferenceGraph graph, ModulePath module, Set<ModulePath> seen) {
    if (!seen.add(module)) {
      return List.of();
    }
    Node call = new Node.Call(module);
    return Stream.concat(
            edges(graph, call, Edge.Kind.DEPENDS_ON).stream()
                .filter(edge -> isHeeded(graph, edge))
                .map(edge -> wait(graph, call, edge, true)),
            edges(graph, call, Edge.Kind.REFERENCE).stream()
                .flatMap(edge -> ofWholeModule(graph, edge.target(), seen).stream()))
        .toList();
  }

  /** In OpenTofu, a {@code depends_on} entry with a key holds no read back through a module. */
  private static boolean isHeeded(ReferenceGraph graph, Edge edge) {
    return graph.dialect() == Dialect.TERRAFORM
        || edge.reference() == null
        || edge.reference().steps().stream().noneMatch(Traversal.IndexStep.class::isInstance);
  }

  private static List<Edge> edges(ReferenceGraph graph, Node node, Edge.Kind kind) {
    return graph.edges(node).stream().filter(edge -> edge.kind() == kind).toList();
  }

  private static Wait wait(ReferenceGraph graph, Node owner, Edge edge, boolean withUpstream) {
    return new Wait(
        owner,
        edge,
        managed(
            Stream.concat(
                edge.target() instanceof Node.Block(ConfigResource named)
                    ? Stream.of(named)
                    : Stream.empty(),
                withUpstream ? graph.upstream(edge.target()).stream() : Stream.empty())));
  }

  private static List<ConfigResource> managed(Stream<ConfigResource> resources) {
    return resources.filter(resource -> resource.name().isManaged()).toList();
  }
}
