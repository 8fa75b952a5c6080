package dev.loam.run.work;

import static java.util.Objects.requireNonNullElse;

import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Configuration;
import dev.loam.engine.eval.Upstreams;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ModulePath;
import dev.loam.run.link.OutputUses;
import dev.loam.run.manifest.RootDescription;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Where a reader's links enter its reference graph, and which outputs they carry. */
public final class LinkUse {
  private final RootDescription root;
  private final ReferenceGraph graph;
  private final OutputUses uses;

  public LinkUse(RootDescription root, Configuration configuration, ReferenceGraph graph) {
    this.root = root;
    this.graph = graph;
    uses = new OutputUses(configuration, graph);
  }

  List<Node> entries(RootLink link) {
    return switch (link.kind()) {
      case DATA, FORMER ->
          graph.resources().stream()
              .filter(block ->
                  Upstreams.isLink(block.name()) && block.toString().equals(link.through()))
              .<Node>map(Node.Block::new)
              .toList();
      case VARIABLE -> List.of(new Node.Input(ModulePath.ROOT, link.through()));
      case AFTER -> List.of();
    };
  }

  /** The upstream's outputs that some of the reader's nodes use. */
  public Set<String> outputs(RootLink link, Predicate<Node> counted) {
    Set<String> found = new TreeSet<>();
    for (Node entry : entries(link).stream().filter(counted).toList()) {
      if (entry instanceof Node.Block(ConfigResource block)) {
        found.addAll(uses.of(block, counted));
      } else {
        root.linked().stream()
            .filter(variable -> variable.name().equals(link.through()))
            .flatMap(variable -> variable.sources().stream())
            .filter(source -> source.root().equals(link.upstream()))
            .forEach(source -> found.add(requireNonNullElse(source.output(), OutputUses.ANY)));
      }
    }
    return found;
  }
}
