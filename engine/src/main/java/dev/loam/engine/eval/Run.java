package dev.loam.engine.eval;

import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Configuration;
import dev.loam.hcl.source.Diagnostics;

/** What stays the same from one pass to the next. */
public record Run(
    Configuration configuration,
    ReferenceGraph graph,
    Services services,
    Diagnostics diagnostics,
    Constants constants) {
  /** The same, for work whose mistakes are not this run's to report. */
  public Run quiet() {
    return new Run(configuration, graph, services, new Diagnostics(), constants);
  }
}
