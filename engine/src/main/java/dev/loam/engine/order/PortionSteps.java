package dev.loam.engine.order;

import dev.loam.config.graph.Digraph;
import dev.loam.model.address.ObjectAddress;
import java.util.HashSet;
import java.util.Set;

/** Picks the steps of a {@link Portion}. */
public final class PortionSteps {
  public enum Fate {
    RUN,
    /** It is not run, and what waits for it goes on. */
    PASS,
    /** It is not run, nor is what waits for it. */
    STOP
  }

  private final Portion portion;
  private final Set<Step> kept;
  private final Set<Step> needed;

  public PortionSteps(OperationGraph graph, Portion portion) {
    this.portion = portion;
    kept =
        portion.kept() == Portion.Kept.NOTHING || portion.stage() == Portion.Stage.LATE
            ? Set.of()
            : kept(graph, portion.kept());
    needed =
        portion.stage() == Portion.Stage.MAIN
            ? Set.of()
            : graph.steps().closure(graph.operations().stream().filter(this::isAim).toList());
  }

  private static Set<Step> kept(OperationGraph graph, Portion.Kept which) {
    Digraph<Step> steps = graph.steps();
    Set<Step> awaited =
        steps.closure(graph.operations().stream().filter(PortionSteps::writes).toList());
    Set<Step> behind = new HashSet<>();
    for (Step step : steps.sorted()) {
      if (steps.prerequisites(step).stream().anyMatch(behind::contains)
          || (isDeletion(step)
              && !awaited.contains(step)
              && (which == Portion.Kept.EVERYTHING || graph.history().deletesLast(step)))) {
        behind.add(step);
      }
    }
    behind.removeIf(step -> !isDeletion(step));
    return behind;
  }

  private static boolean isDeletion(Step step) {
    return step instanceof Step.Operation operation
        && operation.kind() == Step.Operation.Kind.DELETE;
  }

  private static boolean writes(Step.Operation operation) {
    return operation.kind() == Step.Operation.Kind.CREATE
        || operation.kind() == Step.Operation.Kind.UPDATE;
  }

  private boolean isAim(Step.Operation operation) {
    return isDeletion(operation)
        && !isDone(operation)
        && !kept.contains(operation)
        && (portion.stage() == Portion.Stage.LATE
            || portion.urgent().contains(operation.address()));
  }

  /** How {@link Portion#done} names it. */
  public static String name(Step.Operation operation) {
    return name(operation.kind(), operation.address());
  }

  public static String name(Step.Operation.Kind kind, ObjectAddress address) {
    return kind + " " + address;
  }

  public boolean isDone(Step.Operation operation) {
    return !portion.done().isEmpty() && portion.done().contains(name(operation));
  }

  public boolean keepsAny() {
    return !kept.isEmpty();
  }

  public boolean isMain() {
    return portion.stage() == Portion.Stage.MAIN;
  }

  public Fate fate(Step step) {
    if (!isMain() && !needed.contains(step)) {
      return Fate.STOP;
    }
    // Actions belong to the main pass, and so does a deletion that waits for one.
    if (step instanceof Step.Invoke && !isMain()) {
      return portion.stage() == Portion.Stage.EARLY ? Fate.STOP : Fate.PASS;
    }
    if (!(step instanceof Step.Operation operation)) {
      return Fate.RUN;
    }
    if (isDone(operation) || kept.contains(operation)) {
      return Fate.PASS;
    }
    return isMain() || operation.kind().isRemoval()
        ? Fate.RUN
        : writes(operation) ? Fate.STOP : Fate.PASS;
  }
}
