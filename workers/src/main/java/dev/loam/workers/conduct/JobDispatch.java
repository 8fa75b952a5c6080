package dev.loam.workers.conduct;

import static java.util.Objects.requireNonNullElse;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.workers.job.JobResult;
import dev.loam.workers.job.Pause;
import dev.loam.workers.job.RootJob;
import dev.loam.workers.job.RootTask;
import dev.loam.workers.job.StoreNames;
import dev.loam.workers.job.Telling;
import dev.loam.workers.store.BlobRef;
import dev.loam.workers.store.RunStore;
import dev.loam.workers.temporal.Cluster;
import dev.loam.workers.temporal.Crew;
import dev.loam.workers.temporal.JobWorkflow;
import dev.loam.workers.temporal.Lease;
import dev.loam.workers.temporal.Queues;
import dev.loam.workers.temporal.Receipt;
import dev.loam.workers.temporal.Ticket;
import io.temporal.client.WorkflowOptions;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Has one worker try one job. Asking again for a job with the same key, even from a later
 * conductor, gives that try's result.
 */
final class JobDispatch {
  sealed interface Tried {}

  record Finished(JobResult result) implements Tried {}

  /** No worker began it, and none will. */
  record NotBegun(Receipt.Ending ending) implements Tried {}

  /** A worker began it, and stopped answering. */
  record WorkerLost(String worker) implements Tried {}

  /** How often a worker that shows life only in the store is called again. */
  private static final int RECALLS = 6;

  private static final int EARLY_LOOKS = 20;
  private static final Duration EARLY_PAUSE = Duration.ofMillis(15);

  private final Cluster cluster;
  private final RunStore store;
  private final Queues queues;
  private final Lease lease;
  private final RunTranscript transcript;

  JobDispatch(
      Cluster cluster, RunStore store, Queues queues, Lease lease, RunTranscript transcript) {
    this.cluster = cluster;
    this.store = store;
    this.queues = queues;
    this.lease = lease;
    this.transcript = transcript;
  }

  /** {@code waiting} is run now and then while no worker has it, and throws to give up. */
  Tried send(RootJob job, String queue, Duration wait, boolean again, Runnable waiting) {
    Following following = new Following(job, waiting);
    String key = job.key();
    if (again && store.find(StoreNames.lost(key), String.class) instanceof String worker) {
      return worker.isEmpty() ? new NotBegun(Receipt.Ending.SILENT) : new WorkerLost(worker);
    }
    if (again && store.find(StoreNames.result(key), JobResult.class) instanceof JobResult result) {
      return following.finish(result);
    }
    lease.require();
    BlobRef item = store.add("job-" + key, job);
    CompletableFuture<Receipt> end = following.start(key, item, queue, wait);
    // Locks are taken one after another, so the next does not wait for Temporal to pass the news
    // on.
    if (job.task() instanceof RootTask.Hold && earlyResult(key, end) instanceof JobResult result) {
      return following.finish(result);
    }
    Receipt receipt = following.await(key, end);
    String worker = receipt.result() != null ? "" : store.find(StoreNames.claim(key), String.class);
    // Temporal gives up every activity while it is down itself, so the worker is asked whether it
    // is still at it.
    Long pulse = null;
    for (int recall = 1, unanswered = 0;
        receipt.result() == null && receipt.ending() != Receipt.Ending.GONE && worker != null;
        recall++) {
      if (store.find(StoreNames.result(key), JobResult.class) != null) {
        break;
      }
      Long now = store.find(StoreNames.pulse(key), Long.class);
      if (recall > 1
          && receipt.ending() == Receipt.Ending.UNTAKEN
          && (Objects.equals(pulse, now) || ++unanswered == RECALLS)) {
        break;
      }
      pulse = now;
      String name = key + "-recall-" + recall;
      receipt =
          following.await(
              name, following.start(name, item, Queues.of(worker), job.brief().patience()));
    }
    if (receipt.result() instanceof BlobRef result) {
      return following.finish(store.get(result, JobResult.class));
    }
    if (store.find(StoreNames.result(key), JobResult.class) instanceof JobResult result) {
      return following.finish(result);
    }
    following.passOn();
    lease.require();
    store.put(StoreNames.lost(key), requireNonNullElse(worker, ""));
    return worker == null ? new NotBegun(receipt.ending()) : new WorkerLost(worker);
  }

  private @Nullable JobResult earlyResult(String key, CompletableFuture<Receipt> end) {
    for (int look = 0; look < EARLY_LOOKS && Pause.until(end, EARLY_PAUSE) == null; look++) {
      try {
        if (store.find(StoreNames.result(key), JobResult.class) instanceof JobResult result) {
          return result;
        }
      } catch (DiagnosticException e) {
        // The job goes on, and its receipt will come.
        break;
      }
    }
    return null;
  }

  /** Passes one job's output on while it runs. */
  private final class Following {
    private final RootJob job;
    private final Runnable waiting;
    private boolean claimed;
    private int batches;

    Following(RootJob job, Runnable waiting) {
      this.job = job;
      this.waiting = waiting;
    }

    CompletableFuture<Receipt> start(String name, BlobRef item, String queue, Duration wait) {
      String id = store.run() + "/" + name;
      Ticket ticket =
          new Ticket(
              queues.version(),
              store.run(),
              item,
              queue,
              job.brief().patience().toMillis(),
              wait.toMillis());
      // This worker serves that queue, so it may be handed the workflow's first step at once.
      WorkflowOptions.Builder options =
          Cluster.workflow(id, queues.runs()).setDisableEagerExecution(false);
      return Pause.beside(() -> {
        while (true) {
          lease.require();
          try {
            cluster.start(JobWorkflow.TYPE, options, ticket, false);
            return cluster.receipt(id);
          } catch (Cluster.Unanswered e) {
            Pause.of(Duration.ofSeconds(1));
          }
        }
      });
    }

    Receipt await(String name, CompletableFuture<Receipt> end) {
      for (long started = System.nanoTime(); ; ) {
        if (Pause.until(end, Duration.ofSeconds(1)) instanceof Receipt receipt) {
          if (receipt.ending() == Receipt.Ending.REFUSED) {
            throw Crew.refusal(receipt);
          }
          return receipt;
        }
        lease.require();
        try {
          claimed = claimed || store.find(StoreNames.claim(job.key()), String.class) != null;
          if (claimed) {
            passOn();
          } else if (Pause.since(started).compareTo(job.brief().patience()) > 0) {
            waiting.run();
          }
        } catch (Crew.Absent e) {
          // A worker that takes it after all gets no heartbeat, and so starts nothing.
          cluster.terminate(store.run() + "/" + name, "No worker serves the pool.");
          Receipt last = end.join();
          if (store.find(StoreNames.claim(job.key()), String.class) == null) {
            throw e;
          }
          return last;
        } catch (DiagnosticException e) {
          // The job goes on, whether or not it can be watched.
        }
      }
    }

    void passOn() {
      while (store.find(StoreNames.printed(job.key(), batches), Telling.Batch.class)
          instanceof Telling.Batch batch) {
        transcript.tell(StoreNames.printed(job.key(), batches++), batch.items());
      }
    }

    Tried finish(JobResult result) {
      if (batches < result.batches()) {
        passOn();
      }
      transcript.tell(
          StoreNames.result(job.key()),
          Stream.concat(
                  result.output().items().stream(),
                  Stream.ofNullable(result.written()).map(Telling.Wrote::new))
              .toList());
      return new Finished(result);
    }
  }
}
