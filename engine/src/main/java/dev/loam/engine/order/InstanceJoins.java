package dev.loam.engine.order;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Digraph;
import dev.loam.engine.order.Step.Operation;
import dev.loam.model.address.ModuleInstance;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Divides the joins that start and end batches, with one for each module instance. */
final class InstanceJoins {
  private record Side(Step join, int depth) {}

  private final Digraph<Step> graph;
  private final Function<Step, List<Operation>> batches;
  private final Map<Side, Map<List<ModuleInstance.Step>, Step>> divided = new HashMap<>();
  private final Map<Step, List<Operation>> members = new HashMap<>();

  InstanceJoins(Digraph<Step> graph, Function<Step, List<Operation>> batches) {
    this.graph = graph;
    this.batches = batches;
  }

  /** Gives the start of one batch and the end of another, for each instance that has both. */
  void pair(Step start, Step end, int depth, BiConsumer<Step, Step> pairs) {
    Map<List<ModuleInstance.Step>, Step> ends = divide(end, depth, false);
    divide(start, depth, true)
        .forEach((instance, later) -> {
          if (ends.get(instance) instanceof Step earlier) {
            pairs.accept(later, earlier);
          }
        });
  }

  /** The end of a batch in all instances. */
  Step whole(Step end) {
    return requireNonNull(divide(end, 0, false).get(List.of()));
  }

  /** The operations of a join that was made here. */
  List<Operation> operations(Step join) {
    return requireNonNull(members.get(join));
  }

  private Map<List<ModuleInstance.Step>, Step> divide(Step join, int depth, boolean starts) {
    return divided.computeIfAbsent(
        new Side(join, depth),
        _ -> {
          Map<List<ModuleInstance.Step>, Step> joins = new LinkedHashMap<>();
          for (Operation operation : batches.apply(join)) {
            Step part =
                joins.computeIfAbsent(
                    operation.address().resource().module().steps().subList(0, depth),
                    _ -> new Step.Join());
            graph.require(starts ? operation : part, starts ? part : operation);
            members.computeIfAbsent(part, _ -> new ArrayList<>()).add(operation);
          }
          return joins;
        });
  }
}
