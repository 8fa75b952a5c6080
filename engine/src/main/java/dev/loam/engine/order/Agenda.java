package dev.loam.engine.order;

import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.model.address.ObjectAddress;
import java.util.List;
import java.util.Set;

/**
 * What applying a plan takes besides its changes, as the planner that made it says.
 *
 * @param graph the references that order the work, and that changed objects record
 * @param nodes what is worked out again, besides what the changes and their providers need
 * @param discarded the data sources that leave the state
 * @param lateOutputs the root outputs that are worked out at the end, from the state alone
 */
public record Agenda(
    Basis basis,
    ReferenceGraph graph,
    Set<Node> nodes,
    List<ObjectAddress> discarded,
    List<String> lateOutputs) {
  /** Where resources get their instances from. */
  public enum Basis {
    /** Blocks are expanded again and must agree with the plan, and conditions are checked. */
    CONFIGURATION,
    STATE
  }
}
