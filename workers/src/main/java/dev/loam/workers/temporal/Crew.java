package dev.loam.workers.temporal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.workers.job.Pause;
import dev.loam.workers.job.RunOrder;
import dev.loam.workers.store.BlobRef;
import dev.loam.workers.store.RunStore;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The workers of one pool that have answered in one run. */
public final class Crew {
  /** {@code folders} are those of the client's that it sees. */
  public record Greeting(String worker, Set<String> folders) {}

  /**
   * How long a greeting may stay in a queue. A worker that has taken it may be slow, and has
   * longer.
   */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

  private static final Duration SLOWEST = Duration.ofSeconds(90);

  /** Those of a workflow that no worker has touched. */
  private static final int FIRST_EVENTS = 2;

  /** How long workers that were started with the client may take to appear. */
  private static final Duration STARTING = Duration.ofSeconds(4);

  /** How long the others are waited for, once one has answered. Those listed may be long gone. */
  private static final Duration STRAGGLING = Duration.ofSeconds(1);

  private final Cluster cluster;
  private final RunStore store;
  private final Queues queues;
  private final @Nullable String workflowQueue;
  private final BlobRef folders;
  private final Map<String, Greeting> present = new ConcurrentHashMap<>();
  private final Map<String, Integer> given = new HashMap<>();

  /** Greetings are run from {@code workflowQueue}, or else by the pool itself. */
  public Crew(
      Cluster cluster,
      RunStore store,
      Queues queues,
      @Nullable String workflowQueue,
      Set<String> folders) {
    this.cluster = cluster;
    this.store = store;
    this.queues = queues;
    this.workflowQueue = workflowQueue;
    this.folders = store.add("greeting", new Greeting("", folders));
  }

  /** The pool has no worker of this version that answers. */
  public static final class Absent extends DiagnosticException {
    private static final long serialVersionUID = 1;

    Absent(String summary, String detail) {
      super(summary, detail);
    }
  }

  /**
   * Asks who is there, until one is that sees these folders. Throws if none answers, or one
   * refuses.
   */
  public void muster(Set<String> needed, boolean all) {
    long started = System.nanoTime();
    Map<String, CompletableFuture<Boolean>> asked = new HashMap<>();
    Set<String> otherVersions = new TreeSet<>();
    Long first = null;
    for (long listed = started - STARTING.toNanos(); ; Pause.of(Duration.ofMillis(10))) {
      if (first == null && Pause.since(listed).toMillis() > 500) {
        listed = System.nanoTime();
        for (String identity : cluster.pollers(queues.presence())) {
          String[] words = identity.split(" ", 3);
          if (words.length == 3 && words[1].equals(queues.version())) {
            asked.computeIfAbsent(words[2], worker -> Pause.beside(() -> greet(worker)));
          } else if (words.length == 3) {
            otherVersions.add(words[1]);
          }
        }
      }
      boolean done = asked.values().stream().allMatch(CompletableFuture::isDone);
      List<String> answered =
          asked.keySet().stream()
              .filter(worker ->
                  Boolean.TRUE.equals(
                      Pause.until(requireNonNull(asked.get(worker)), Duration.ZERO)))
              .toList();
      if (first == null
          && answered.stream()
              .anyMatch(worker ->
                  present.get(worker) instanceof Greeting greeting
                      && greeting.folders().containsAll(needed))) {
        first = System.nanoTime();
      }
      if (first != null && (done || !all || Pause.since(first).compareTo(STRAGGLING) > 0)) {
        return;
      }
      if (done && !answered.isEmpty()) {
        return;
      }
      if (done && Pause.since(started).compareTo(STARTING) > 0) {
        break;
      }
    }

    throw otherVersions.isEmpty()
        ? new Absent(
            "No worker serves the pool " + queues.pool(),
            "Start one with \"loam worker"
                + (queues.pool().equals(RunOrder.DEFAULT_POOL) ? "" : " -pool=" + queues.pool())
                + "\", for the same Temporal namespace and the same store.")
        : new Absent(
            "The workers run another version of loam",
            "Those of the pool %s run %s, and this is %s. A client and its workers must have the same one."
                .formatted(queues.pool(), String.join(" and ", otherVersions), queues.version()));
  }

  private boolean greet(String worker) {
    String id = store.run() + "/greeting-" + UUID.randomUUID();

    cluster.start(
        JobWorkflow.TYPE,
        Cluster.workflow(id, requireNonNullElse(workflowQueue, queues.runs()))
            .setWorkflowExecutionTimeout(SLOWEST),
        new Ticket(
            queues.version(),
            store.run(),
            folders,
            Queues.of(worker),
            SLOWEST.toMillis(),
            LONGEST_WAIT.toMillis()),
        true);
    CompletableFuture<Receipt> end = Pause.beside(() -> cluster.receipt(id));
    if (Pause.until(end, LONGEST_WAIT) == null
        && workflowQueue == null
        && cluster
                .ask(() -> cluster.client().newUntypedWorkflowStub(id).describe())
                .getHistoryLength()
            <= FIRST_EVENTS) {
      return false;
    }
    Receipt receipt =
        requireNonNullElse(Pause.until(end, SLOWEST), Receipt.of(Receipt.Ending.SILENT));
    if (receipt.ending() == Receipt.Ending.REFUSED) {
      throw refusal(receipt);
    }
    if (receipt.result() instanceof BlobRef answer) {
      present.put(worker, store.get(answer, Greeting.class));
      return true;
    }
    return false;
  }

  public static DiagnosticException refusal(Receipt receipt) {
    return new DiagnosticException("A worker refused the run", receipt.reason());
  }

  public boolean sees(Set<String> needed) {
    return present.values().stream().anyMatch(each -> each.folders().containsAll(needed));
  }

  /** Of those that see these folders, the one that has been given the least work of this kind. */
  public synchronized @Nullable String next(String kind, Set<String> needed) {
    String chosen =
        present.values().stream()
            .filter(each -> each.folders().containsAll(needed))
            .map(Greeting::worker)
            .min(
                Comparator.comparing((String worker) -> given.getOrDefault(kind + worker, 0))
                    .thenComparing(worker -> worker))
            .orElse(null);
    if (chosen != null) {
      given.merge(kind + chosen, 1, Integer::sum);
    }
    return chosen;
  }

  public void forget(String worker) {
    present.remove(worker);
  }
}
