package dev.loam.engine.plan;

import dev.loam.config.graph.Digraph;
import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.engine.task.Scheduler;
import dev.loam.engine.task.Supervisor;
import dev.loam.model.address.ConfigResource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Walks the blocks of a plan, and reads stored objects without waiting for the managed resources
 * that they depend on. A data source or an ephemeral resource may open the way to an object, so
 * those are waited for.
 *
 * @param toRead the steps that read a block's objects
 */
record RefreshAhead(
    ReferenceGraph graph,
    Supervisor supervisor,
    Function<ConfigResource, List<InstanceStep>> toRead,
    Consumer<List<InstanceStep>> perform) {

  private record Visit(Node node, boolean ahead) {
    @Override
    public String toString() {
      return node.toString();
    }
  }

  /** Gives each node that did not succeed, with the one whose failure is the cause. */
  Map<Node, Node> walk(Digraph<Node> order, Scheduler.Worker<Node> worker) {
    Digraph<Visit> visits = new Digraph<>();
    for (Node node : order.nodes()) {
      Visit visit = new Visit(node, false);
      visits.add(visit);
      order.prerequisites(node).forEach(needed -> visits.require(visit, new Visit(needed, false)));
      if (gains(node)) {
        Visit ahead = new Visit(node, true);
        visits.require(visit, ahead);
        openers(order, node).forEach(needed -> visits.require(ahead, new Visit(needed, false)));
      }
    }
    Map<Node, Node> unfinished = new LinkedHashMap<>();
    Scheduler.run(
            visits,
            supervisor,
            visit -> visit.ahead() ? read(visit.node()) : worker.run(visit.node()))
        .forEach((visit, cause) -> {
          if (!visit.ahead()) {
            unfinished.put(visit.node(), cause.node());
          }
        });
    return unfinished;
  }

  private boolean gains(Node node) {
    return node instanceof Node.Block(ConfigResource address)
        && address.name().isManaged()
        && graph.upstream(node).stream().anyMatch(other -> other.name().isManaged());
  }

  private Stream<Node> openers(Digraph<Node> order, Node node) {
    return Stream.concat(
        order.prerequisites(node).stream().filter(Node.ProviderSetup.class::isInstance),
        graph.upstream(node).stream()
            .filter(other -> !other.name().isManaged())
            .map(Node.Block::new)
            .filter(order.nodes()::contains));
  }

  /** What goes wrong is the block's to report, if it is reached. */
  private boolean read(Node node) {
    supervisor.attempt(
        node,
        () ->
            supervisor.tolerate(
                node, () -> perform.accept(toRead.apply(((Node.Block) node).address()))));
    return true;
  }
}
