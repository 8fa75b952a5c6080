package dev.loam.engine.apply;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Digraph;
import dev.loam.engine.order.Step;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.ToIntFunction;

/**
 * How long an apply would have taken with other waits, if each operation took as long as it did.
 */
final class Forecast {
  private record Running(Step step, Duration end) {}

  private final Map<Step, List<Step>> dependents = new HashMap<>();
  private final Map<Step, Integer> waiting = new HashMap<>();
  private final Deque<Step> ready = new ArrayDeque<>();

  private Forecast(Digraph<Step> graph) {
    for (Step step : graph.nodes()) {
      graph
          .prerequisites(step)
          .forEach(needed -> dependents.computeIfAbsent(needed, _ -> new ArrayList<>()).add(step));
      waiting.put(step, graph.prerequisites(step).size());
      if (graph.prerequisites(step).isEmpty()) {
        ready.add(step);
      }
    }
  }

  /** Steps without a duration take no time and no slot. */
  static Duration of(
      Digraph<Step> graph, Map<Step, Duration> durations, ToIntFunction<Step> rank, int limit) {
    return new Forecast(graph).run(durations, rank, limit);
  }

  private Duration run(Map<Step, Duration> durations, ToIntFunction<Step> rank, int limit) {
    Map<Step, Integer> arrivals = new HashMap<>();
    Queue<Step> queued =
        new PriorityQueue<>(
            Comparator.comparingInt(rank)
                .reversed()
                .thenComparingInt(step -> arrivals.getOrDefault(step, 0)));
    Queue<Running> running = new PriorityQueue<>(Comparator.comparing(Running::end));
    Duration now = Duration.ZERO;
    while (true) {
      while (ready.poll() instanceof Step step) {
        if (durations.containsKey(step)) {
          arrivals.put(step, arrivals.size());
          queued.add(step);
        } else {
          finish(step);
        }
      }
      while (running.size() < limit && queued.poll() instanceof Step step) {
        running.add(new Running(step, now.plus(requireNonNull(durations.get(step)))));
      }
      if (!(running.poll() instanceof Running next)) {
        return now;
      }
      now = next.end();
      finish(next.step());
    }
  }

  private void finish(Step step) {
    for (Step dependent : dependents.getOrDefault(step, List.of())) {
      if (waiting.merge(dependent, -1, Integer::sum) == 0) {
        ready.add(dependent);
      }
    }
  }
}
