package dev.loam.workers.root;

import dev.loam.workers.job.Pause;
import dev.loam.workers.job.RootJob;
import dev.loam.workers.job.RootTask;
import dev.loam.workers.job.StoreNames;
import dev.loam.workers.store.BlobRef;
import dev.loam.workers.store.RunStore;
import dev.loam.workers.temporal.Cluster;
import dev.loam.workers.temporal.Lease;
import dev.loam.workers.temporal.Receipt;
import io.temporal.activity.ActivityInfo;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;

/** The jobs of one worker. However often one is delivered, it is begun once. */
public final class JobDesks {
  private record Begun(Lease lease, CompletableFuture<Optional<BlobRef>> result) {}

  private final Premises premises;
  private final Cluster cluster;
  private final Semaphore slots;
  private final Map<String, Begun> running = new ConcurrentHashMap<>();
  private final Map<String, RootDesk> held = new ConcurrentHashMap<>();

  public JobDesks(Premises premises, Cluster cluster, int roots) {
    this.premises = premises;
    this.cluster = cluster;
    slots = new Semaphore(roots, true);
  }

  /** Keeps the job's heartbeat going until it ends, or Temporal gives this activity up. */
  public Receipt work(RunStore store, RootJob job, ActivityInfo activity) {
    String name = store.run() + " " + job.key();
    Begun begun = running.computeIfAbsent(name, _ -> begin(store, job));
    begun.result().whenComplete((_, _) -> running.remove(name, begun)).isDone();
    while (begun.lease().renew(activity, "working")) {
      if (Pause.until(begun.result(), begun.lease().interval())
          instanceof Optional<BlobRef> result) {
        return result.map(Receipt::done).orElse(Receipt.of(Receipt.Ending.GONE));
      }
    }
    return Receipt.of(Receipt.Ending.SILENT);
  }

  /**
   * The claim goes before the first heartbeat, so a job that has timed out without one will never
   * start.
   */
  private Begun begin(RunStore store, RootJob job) {
    Lease lease = new Lease(cluster, job.brief().patience());
    if (store.find(StoreNames.claim(job.key()), String.class) != null) {
      return new Begun(lease, CompletableFuture.completedFuture(Optional.empty()));
    }
    store.put(StoreNames.claim(job.key()), premises.worker());
    if (job.task() instanceof RootTask.MakePlan || job.task() instanceof RootTask.MakePass) {
      premises
          .log()
          .accept(
              store.run()
                  + ": "
                  + (job.task() instanceof RootTask.MakePlan ? "planning " : "applying ")
                  + job.task().root().name());
    }
    RunningJob work = new RunningJob(premises, store, job, lease);
    return new Begun(lease, Pause.beside(() -> Optional.ofNullable(work.run(held, slots))));
  }

  public boolean isIdle() {
    return running.isEmpty();
  }

  /** Releases the locks that are kept for these runs. */
  public void abandon(Predicate<String> runs) {
    held.forEach((name, desk) -> {
      if (runs.test(desk.run()) && held.remove(name, desk)) {
        desk.close(false);
      }
    });
  }
}
