package dev.loam.engine.apply;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Digraph;
import dev.loam.engine.order.OperationGraph;
import dev.loam.engine.order.Step;
import dev.loam.engine.task.Scheduler;
import dev.loam.model.event.Event;
import dev.loam.model.event.Timing;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.function.BooleanSupplier;

/** When each operation of an apply ran. */
public final class Timeline {
  private record Span(Instant start, Instant end, boolean succeeded) {}

  private final OperationGraph graph;
  private final Digraph<Step> steps;
  private final List<Scheduler.Wait<Step>> found = new ArrayList<>();
  private final Map<Step, Span> spans = new ConcurrentHashMap<>();

  Timeline(OperationGraph graph, Digraph<Step> steps) {
    this.graph = graph;
    this.steps = steps;
  }

  synchronized void note(List<Scheduler.Wait<Step>> waits) {
    found.addAll(waits);
  }

  boolean time(Step step, BooleanSupplier work) {
    Instant start = Instant.now();
    boolean succeeded = work.getAsBoolean();
    if (!(step instanceof Step.Operation operation) || operation.kind().isShown()) {
      spans.put(step, new Span(start, Instant.now(), succeeded));
    }
    return succeeded;
  }

  Map<Step, Duration> durations() {
    Map<Step, Duration> durations = new HashMap<>();
    spans.forEach((step, span) -> durations.put(step, Duration.between(span.start(), span.end())));
    return durations;
  }

  /** In the order in which they started. */
  public List<Timing> timings() {
    Set<Step> critical = criticalPath();
    List<Timing> timings = new ArrayList<>();
    for (Step.Operation operation : graph.operations()) {
      if (spans.get(operation) instanceof Span span) {
        timings.add(
            new Timing(
                operation.address(),
                Event.Operation.valueOf(operation.kind().name()),
                span.start(),
                span.end(),
                span.succeeded(),
                critical.contains(operation)));
      }
    }
    for (Step.Invoke step : graph.invocations()) {
      if (spans.get(step) instanceof Span span) {
        timings.add(
            new Timing(
                step.invocation().action().current(),
                Event.Operation.INVOKE,
                span.start(),
                span.end(),
                span.succeeded(),
                critical.contains(step)));
      }
    }
    timings.sort(Comparator.comparing(Timing::start));
    return timings;
  }

  /** From the operation that ended last, back through whichever prerequisite of each ended last. */
  private synchronized Set<Step> criticalPath() {
    found.forEach(wait -> steps.require(wait.node(), wait.prerequisite()));
    Comparator<Step> byEnd = Comparator.comparing(step -> requireNonNull(spans.get(step)).end());
    Map<Step, Step> awaited = new HashMap<>();
    for (Step step : steps.sorted()) {
      for (Step prerequisite : steps.prerequisites(step)) {
        Step operation = spans.containsKey(prerequisite) ? prerequisite : awaited.get(prerequisite);
        if (operation != null) {
          awaited.merge(step, operation, BinaryOperator.maxBy(byEnd));
        }
      }
    }
    Set<Step> path = new HashSet<>();
    for (Step step = spans.keySet().stream().max(byEnd).orElse(null);
        step != null;
        step = awaited.get(step)) {
      path.add(step);
    }
    return path;
  }
}
