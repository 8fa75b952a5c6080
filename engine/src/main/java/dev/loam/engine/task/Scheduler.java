package dev.loam.engine.task;

import dev.loam.config.graph.Digraph;
import dev.loam.hcl.source.Diagnostic;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Runs each node of a graph on a virtual thread, as soon as all that it waits for has succeeded.
 */
public final class Scheduler<N> {
  /** What to do at each node. */
  public interface Worker<N> {
    /** Says whether what waits for the node may go on. It must not throw. */
    boolean run(N node);

    /** Whether the node only passes order on, and so needs no thread. */
    default boolean isJoin(N node) {
      return false;
    }

    /** Whether the node counts against the limit. */
    default boolean isLimited(N node) {
      return false;
    }
  }

  private static final class Task<N> {
    final N node;
    final List<Task<N>> dependents = new ArrayList<>(1);
    int waiting;
    @Nullable N failure;

    Task(N node) {
      this.node = node;
    }
  }

  private final Digraph<N> graph;
  private final Supervisor supervisor;
  private final Worker<N> worker;
  private final Map<N, Task<N>> tasks = new LinkedHashMap<>();
  private final Deque<Task<N>> ready = new ArrayDeque<>();
  private final Deque<Task<N>> queued = new ArrayDeque<>();
  private final Map<N, N> failures = new LinkedHashMap<>();
  private final CompletableFuture<Map<N, N>> done = new CompletableFuture<>();
  private int freeSlots;
  private int running;
  private int unfinished;

  private Scheduler(Digraph<N> graph, Supervisor supervisor, Worker<N> worker, int limit) {
    this.graph = graph;
    this.supervisor = supervisor;
    this.worker = worker;
    this.freeSlots = limit;
  }

  /**
   * Gives each node that did not succeed, with the one whose failure is the cause: itself, or one
   * that it waited for.
   */
  public static <N> Map<N, N> run(
      Digraph<N> graph, int limit, Supervisor supervisor, Worker<N> worker) {
    Scheduler<N> scheduler = new Scheduler<>(graph, supervisor, worker, limit);
    scheduler.start();
    return scheduler.done.join();
  }

  /** The same, for nodes of which none is limited. */
  public static <N> Map<N, N> run(Digraph<N> graph, Supervisor supervisor, Worker<N> worker) {
    return run(graph, 0, supervisor, worker);
  }

  private synchronized void start() {
    for (N node : graph.nodes()) {
      Task<N> task = tasks.computeIfAbsent(node, Task::new);
      for (N prerequisite : graph.prerequisites(node)) {
        tasks.computeIfAbsent(prerequisite, Task::new).dependents.add(task);
        task.waiting++;
      }
      if (task.waiting == 0) {
        ready.add(task);
      }
    }
    unfinished = tasks.size();
    dispatch();
  }

  private void dispatch() {
    while (!ready.isEmpty()) {
      Task<N> task = ready.remove();
      if (task.failure != null || worker.isJoin(task.node)) {
        settle(task);
      } else if (worker.isLimited(task.node)) {
        queued.add(task);
      } else {
        launch(task, 0);
      }
    }
    for (; freeSlots > 0 && !queued.isEmpty(); freeSlots--) {
      launch(queued.remove(), 1);
    }
    if (running == 0) {
      if (unfinished > 0) {
        giveUp();
      }
      done.complete(failures);
    }
  }

  /** Nothing is running and nothing can start, so whatever is left would wait for ever. */
  private void giveUp() {
    tasks.values().stream()
        .filter(task -> task.waiting > 0 || queued.contains(task))
        .forEach(task -> failures.put(task.node, task.node));
    Set<N> stuck = graph.cycles().stream().findFirst().orElse(failures.keySet());
    supervisor.report(
        Diagnostic.error(
            "A wait can never end",
            stuck.stream()
                .filter(node -> !worker.isJoin(node))
                .map(node -> "\n  " + node)
                .collect(
                    Collectors.joining(
                        "", "These wait for each other, so none of them was started:", ""))));
  }

  private void launch(Task<N> task, int slots) {
    running++;
    Thread.startVirtualThread(() -> {
      boolean succeeded = false;
      try {
        succeeded = worker.run(task.node);
      } finally {
        finish(task, succeeded, slots);
      }
    });
  }

  private synchronized void finish(Task<N> task, boolean succeeded, int slots) {
    running--;
    freeSlots += slots;
    if (!succeeded) {
      task.failure = task.node;
    }
    settle(task);
    dispatch();
  }

  private void settle(Task<N> task) {
    unfinished--;
    if (task.failure != null) {
      failures.put(task.node, task.failure);
    }
    for (Task<N> dependent : task.dependents) {
      if (dependent.failure == null) {
        dependent.failure = task.failure;
      }
      if (--dependent.waiting == 0) {
        ready.add(dependent);
      }
    }
  }
}
