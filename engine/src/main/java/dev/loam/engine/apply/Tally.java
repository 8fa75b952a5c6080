package dev.loam.engine.apply;

import dev.loam.engine.order.OperationGraph;
import dev.loam.engine.order.PortionSteps;
import dev.loam.engine.order.Step;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.event.ApplyAccount;
import dev.loam.model.event.Event;
import dev.loam.model.plan.Invocation;
import dev.loam.model.plan.Plan;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Counts what an apply did, what failed, and what a failure held back. */
final class Tally {
  private final Plan plan;
  private final OperationGraph graph;
  private final Ledger ledger;
  private final PortionSteps chosen;
  private final Invoker actions;
  private final Set<Step> unchanged = ConcurrentHashMap.newKeySet();
  private final Set<Step> attempted = ConcurrentHashMap.newKeySet();

  Tally(Plan plan, OperationGraph graph, Ledger ledger, PortionSteps chosen, Invoker actions) {
    this.actions = actions;
    this.chosen = chosen;
    this.plan = plan;
    this.graph = graph;
    this.ledger = ledger;
  }

  void noteAttempt(Step step) {
    attempted.add(step);
  }

  /** For an update that turned out to have nothing to do. */
  void noteUnchanged(Step step) {
    unchanged.add(step);
  }

  /** The names of the operations that this pass or an earlier one carried out. */
  Set<String> done(Map<Step, Step> failures) {
    return graph.operations().stream()
        .filter(operation ->
            chosen.isDone(operation)
                || (attempted.contains(operation) && !failures.containsKey(operation)))
        .map(PortionSteps::name)
        .collect(Collectors.toSet());
  }

  ApplyAccount account(Map<Step, Step> failures) {
    Map<Step.Operation.Kind, Integer> done = new EnumMap<>(Step.Operation.Kind.class);
    List<ApplyAccount.Step> failed = new ArrayList<>();
    List<ApplyAccount.HeldBack> heldBack = new ArrayList<>();
    for (Step.Operation operation : graph.operations()) {
      if (chosen.fate(operation) != PortionSteps.Fate.RUN
          || !(chosen.isMain() || attempted.contains(operation))) {
        continue;
      }
      Step cause = failures.get(operation);
      if (cause == null) {
        done.merge(operation.kind(), unchanged.contains(operation) ? 0 : 1, Integer::sum);
      } else if (operation.kind().isShown()) {
        Event.Operation kind = Event.Operation.valueOf(operation.kind().name());
        if (attempted.contains(operation)) {
          failed.add(
              new ApplyAccount.Step(
                  operation.address(), kind, ledger.isUnsettled(operation.address())));
        } else {
          heldBack.add(
              new ApplyAccount.HeldBack(
                  operation.address(), kind, attempted.contains(cause) ? cause.toString() : null));
        }
      }
    }
    int imported =
        !chosen.isMain()
            ? 0
            : (int) plan.changes().stream().filter(change -> change.importing() != null).count();
    return new ApplyAccount(
        imported,
        done.getOrDefault(Step.Operation.Kind.CREATE, 0),
        done.getOrDefault(Step.Operation.Kind.UPDATE, 0),
        done.getOrDefault(Step.Operation.Kind.DELETE, 0),
        failed,
        heldBack,
        chosen.isMain() ? invoked(failures) : List.of());
  }

  private List<ApplyAccount.Invoked> invoked(Map<Step, Step> failures) {
    Set<InstanceAddress> unmade = new HashSet<>();
    for (Step.Operation operation : graph.operations()) {
      if (failures.containsKey(operation)
          && (operation.kind() == Step.Operation.Kind.CREATE
              || operation.kind() == Step.Operation.Kind.UPDATE)
          && !ledger.hasChanged(operation.address())) {
        unmade.add(operation.address().instance());
      }
    }

    List<ApplyAccount.Invoked> all = new ArrayList<>();
    for (Step.Invoke step : graph.invocations()) {
      Invocation invocation = step.invocation();
      Step cause = failures.get(step);
      all.add(
          actions.fate(invocation) instanceof ApplyAccount.Fate fate
              ? new ApplyAccount.Invoked(invocation, fate, null)
              : new ApplyAccount.Invoked(
                  invocation,
                  invocation.trigger() instanceof Invocation.Trigger trigger
                          && !unmade.contains(trigger.resource())
                      ? ApplyAccount.Fate.DUE
                      : ApplyAccount.Fate.NOT_STARTED,
                  cause != null && attempted.contains(cause)
                      ? cause.equals(step) ? "its own error" : cause.toString()
                      : null));
    }
    return all;
  }
}
