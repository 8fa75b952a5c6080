package dev.loam.engine.explain;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Edge;
import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReadWaits;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.plan.ResourceChange;
import java.util.ArrayList;
import java.util.List;

/** Says why a data source with known arguments is not read until apply. */
record Waits(PlanIndex index, ReferenceGraph graph, ResourceChange read) {
  List<Answer> explain() {
    List<Answer> answers = new ArrayList<>();
    ResourceAddress address = read.address().resource();
    for (ReadWaits.Wait wait :
        ReadWaits.of(graph, address.config(), requireNonNull(index.block(read)))) {
      for (ConfigResource resource : wait.resources()) {
        if (index.pending(resource, address.module()) instanceof ResourceChange change) {
          answers.add(
              Answer.ask(change, null)
                  .after(
                      "%s %s, and %s has a change pending"
                          .formatted(because(wait), wait.edge().reference(), change.address()),
                      wait.edge().range()));
        }
      }
    }
    return answers;
  }

  private static String because(ReadWaits.Wait wait) {
    if (wait.owner() instanceof Node.Call(ModulePath module)) {
      return "It waits because of the depends_on of " + module + ", which names";
    }
    return wait.edge().kind() == Edge.Kind.DEPENDS_ON
        ? "It waits because of its depends_on, which names"
        : "It waits because it refers to";
  }
}
