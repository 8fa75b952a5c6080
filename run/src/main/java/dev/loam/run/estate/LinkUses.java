package dev.loam.run.estate;

import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Configuration;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.run.link.OutputUses;
import dev.loam.run.work.LinkUse;
import dev.loam.run.work.RootLink;
import dev.loam.run.work.RootSurvey;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What each reader of an estate takes from its upstream roots, as far as its text tells. */
final class LinkUses {
  private final Estate estate;

  LinkUses(Estate estate) {
    this.estate = estate;
  }

  /** Whether the reader may use any of these outputs. */
  boolean usesAny(RootLink link, Set<String> outputs) {
    RootSurvey reader = estate.root(link.reader());
    return !outputs.isEmpty()
        && link.kind() != RootLink.Kind.AFTER
        && (!(reader.configuration() instanceof Configuration configuration
                && graph(configuration) instanceof ReferenceGraph graph)
            || OutputUses.overlap(
                new LinkUse(reader.root(), configuration, graph).outputs(link, _ -> true),
                outputs));
  }

  /** For each root, the outputs that an object with {@code create_before_destroy} depends on. */
  Map<String, Set<String>> createdFirst() {
    Map<String, Set<String>> reached = new HashMap<>();
    for (String name : estate.sorted().reversed()) {
      RootSurvey reader = estate.root(name);
      Set<String> inherited = reached.getOrDefault(name, Set.of());
      if (!estate.links(name).isEmpty()
          && reader.configuration() instanceof Configuration configuration
          && (!inherited.isEmpty() || asksForIt(configuration))
          && graph(configuration) instanceof ReferenceGraph graph) {
        Set<Node> nodes = graph.createdFirst(inherited).creatingFirst(graph.nodes());
        LinkUse use = new LinkUse(reader.root(), configuration, graph);
        for (RootLink link : estate.links(name)) {
          Set<String> used = use.outputs(link, nodes::contains);
          reached
              .computeIfAbsent(link.upstream(), _ -> new TreeSet<>())
              .addAll(
                  used.contains(OutputUses.ANY)
                      ? estate.root(link.upstream()).configuration()
                              instanceof Configuration upstream
                          ? upstream.root().outputs().keySet()
                          : Set.of()
                      : used);
        }
      }
    }
    return reached;
  }

  private static boolean asksForIt(Configuration configuration) {
    return configuration.modules().values().stream()
        .flatMap(module -> module.resources().values().stream())
        .anyMatch(block -> block.lifecycle().createBeforeDestroy());
  }

  /** Null if it has a cycle, which the root's own plan reports. */
  private static @Nullable ReferenceGraph graph(Configuration configuration) {
    try {
      return ReferenceGraph.build(configuration, new Diagnostics());
    } catch (DiagnosticException e) {
      return null;
    }
  }
}
