package dev.loam.engine.task;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Digraph;
import dev.loam.hcl.source.Diagnostic;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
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

    /** Of the limited nodes that are ready, those of the highest rank start first. */
    default int rank(N node) {
      return 0;
    }

    /** Whether the node ends so soon that slots are worth keeping for what it leads to. */
    default boolean isBrief(N node) {
      return false;
    }

    /** More waits, which are known once the node has succeeded, for nodes that wait for it. */
    default List<Wait<N>> found(N node) {
      return List.of();
    }
  }

  public record Wait<N>(N node, N prerequisite) {}

  private static final class Task<N> implements Comparable<Task<N>> {
    final N node;
    final List<Task<N>> dependents = new ArrayList<>(1);
    int waiting;
    int rank;
    int arrival;
    boolean settled;
    @Nullable N failure;

    Task(N node) {
      this.node = node;
    }

    @Override
    public int compareTo(Task<N> other) {
      return rank == other.rank
          ? Integer.compare(arrival, other.arrival)
          : Integer.compare(other.rank, rank);
    }
  }

  private final Digraph<N> graph;
  private final Supervisor supervisor;
  private final Worker<N> worker;
  private final Map<N, Task<N>> tasks = new LinkedHashMap<>();
  private final Deque<Task<N>> ready = new ArrayDeque<>();
  private final Queue<Task<N>> queued = new PriorityQueue<>();
  private final NavigableSet<Task<N>> brief = new TreeSet<>();
  private final Map<N, N> failures = new LinkedHashMap<>();
  private final CompletableFuture<Map<N, N>> done = new CompletableFuture<>();
  private int freeSlots;
  private int running;
  private int arrivals;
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
        continue;
      }
      task.rank = worker.rank(task.node);
      task.arrival = arrivals++;
      if (worker.isLimited(task.node)) {
        queued.add(task);
      } else {
        if (worker.isBrief(task.node)) {
          brief.add(task);
        }
        launch(task, 0);
      }
    }
    for (; freeSlots > 0 && !queued.isEmpty() && !isOutranked(); freeSlots--) {
      launch(queued.remove(), 1);
    }
    if (running == 0) {
      if (unfinished > 0) {
        giveUp();
      }
      done.complete(failures);
    }
  }

  /** Whether the queue would take the last slot just before a longer chain asks for one. */
  private boolean isOutranked() {
    return queued.size() >= freeSlots
        && !brief.isEmpty()
        && brief.first().rank > queued.element().rank;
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
      List<Wait<N>> found = null;
      try {
        found = worker.run(task.node) ? worker.found(task.node) : null;
      } finally {
        finish(task, found, slots);
      }
    });
  }

  /** {@code found} is null after a failure. */
  private synchronized void finish(Task<N> task, @Nullable List<Wait<N>> found, int slots) {
    running--;
    freeSlots += slots;
    brief.remove(task);
    if (found == null) {
      task.failure = task.node;
    } else {
      found.forEach(this::add);
    }
    settle(task);
    dispatch();
  }

  private void add(Wait<N> wait) {
    Task<N> task = requireNonNull(tasks.get(wait.node()));
    Task<N> prerequisite = requireNonNull(tasks.get(wait.prerequisite()));
    if (!prerequisite.settled) {
      prerequisite.dependents.add(task);
      task.waiting++;
    } else if (task.failure == null) {
      task.failure = prerequisite.failure;
    }
  }

  private void settle(Task<N> task) {
    task.settled = true;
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
