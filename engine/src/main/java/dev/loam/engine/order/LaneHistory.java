package dev.loam.engine.order;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Digraph;
import dev.loam.config.graph.Node;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.engine.eval.Lane;
import dev.loam.engine.eval.Run;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ModulePath;
import dev.loam.model.plan.Plan;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives a pipeline the order that comes from history. The state names what an object depended on
 * without module keys, so two objects in one module are taken to be related only within one of its
 * instances, unless there is a sign that the instances reach into each other.
 */
final class LaneHistory {
  private record Side(Step join, int depth) {}

  private final Run run;
  private final OperationGraph coarse;
  private final Lane root;
  private final Digraph<Step> graph;
  private final boolean moved;
  private final Map<ModulePath, Boolean> separate = new HashMap<>();
  private final Map<Side, Map<List<ModuleInstance.Step>, Step>> groups = new HashMap<>();

  LaneHistory(Run run, Plan plan, OperationGraph coarse, Lane root, Digraph<Step> graph) {
    this.run = run;
    this.coarse = coarse;
    this.root = root;
    this.graph = graph;
    moved =
        plan.changes().stream()
            .anyMatch(change ->
                !change.previousAddress().module().equals(change.address().instance().module()));
  }

  void add() {
    coarse
        .keptEdges()
        .forEach(edge -> {
          if (edge.step() instanceof Step.Evaluate(Node node)) {
            Step end = requireNonNull(groups(edge.prerequisite(), 0, false).get(List.of()));
            root.within(node.module())
                .forEach(lane -> graph.require(new Step.Part(node, lane), end));
          } else if (edge.step() instanceof Step.Join) {
            int depth = sharedDepth(edge.later().module(), edge.earlier().module());
            Map<List<ModuleInstance.Step>, Step> ends = groups(edge.prerequisite(), depth, false);
            groups(edge.step(), depth, true)
                .forEach((instance, start) -> {
                  if (ends.get(instance) instanceof Step end) {
                    graph.require(start, end);
                  }
                });
          }
        });
  }

  /** A join for the operations of a batch in each module instance at some depth. */
  private Map<List<ModuleInstance.Step>, Step> groups(Step join, int depth, boolean starts) {
    return groups.computeIfAbsent(
        new Side(join, depth),
        _ -> {
          Map<List<ModuleInstance.Step>, Step> joins = new LinkedHashMap<>();
          for (Step.Operation operation : requireNonNull(coarse.batch(join))) {
            Step group =
                joins.computeIfAbsent(
                    operation.address().resource().module().steps().subList(0, depth),
                    _ -> new Step.Join());
            graph.require(starts ? operation : group, starts ? group : operation);
          }
          return joins;
        });
  }

  private int sharedDepth(ModulePath one, ModulePath other) {
    ModulePath shared = ModulePath.ROOT;
    for (String call : one.calls()) {
      ModulePath next = shared.child(call);
      if (moved
          || !other.startsWith(next)
          || !separate.computeIfAbsent(next, this::keepsToItself)) {
        break;
      }
      shared = next;
    }
    return shared.calls().size();
  }

  /** Whether nothing that goes into the module comes from a resource in it. */
  private boolean keepsToItself(ModulePath module) {
    return run.configuration().modules().get(module) instanceof ModuleConfig called
        && called.variables().keySet().stream()
            .flatMap(name -> run.graph().upstream(new Node.Input(module, name)).stream())
            .noneMatch(resource -> resource.module().startsWith(module));
  }
}
