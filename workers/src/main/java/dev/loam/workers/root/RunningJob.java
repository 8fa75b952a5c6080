package dev.loam.workers.root;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.InternalErrors;
import dev.loam.model.run.Log;
import dev.loam.model.run.Secrets;
import dev.loam.workers.job.JobResult;
import dev.loam.workers.job.Pause;
import dev.loam.workers.job.RootJob;
import dev.loam.workers.job.RootTask;
import dev.loam.workers.job.StoreNames;
import dev.loam.workers.job.Telling;
import dev.loam.workers.parcel.Parcel;
import dev.loam.workers.store.BlobRef;
import dev.loam.workers.store.RunStore;
import dev.loam.workers.temporal.Lease;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One job on this worker. It outlives the activity that brought it, since Temporal may give that up
 * while all is well.
 */
final class RunningJob {
  /** A worker without a heartbeat for this long winds its job up. */
  private static final Duration LONGEST_SILENCE = Duration.ofMinutes(10);

  private final Premises premises;
  private final RunStore store;
  private final RootJob job;
  private final Lease lease;
  private final Cancellation stop = new Cancellation();
  private volatile @Nullable RootDesk desk;
  private final List<Telling> waiting = new ArrayList<>();
  private int batches;
  private boolean over;

  RunningJob(Premises premises, RunStore store, RootJob job, Lease lease) {
    this.premises = premises;
    this.store = store;
    this.job = job;
    this.lease = lease;
  }

  /**
   * {@code held} has the desks that stay open between jobs. Gives null if the result could not be
   * handed in.
   */
  @Nullable BlobRef run(Map<String, RootDesk> held, Semaphore slots) {
    String name = store.run() + " " + job.task().root().name();
    boolean heavy =
        job.task() instanceof RootTask.MakePlan || job.task() instanceof RootTask.MakePass;
    RootDesk mine =
        job.task() instanceof RootTask.MakePass || job.task() instanceof RootTask.Release
            ? held.remove(name)
            : null;
    Thread.startVirtualThread(this::watch);
    if (heavy) {
      slots.acquireUninterruptibly();
    }
    Object value = null;
    List<Diagnostic> errors = List.of();
    Parcel written = new Parcel(List.of());
    boolean prepared = mine != null;
    try {
      lease.require();
      if (mine == null) {
        mine = new RootDesk(premises, store, job, lease);
        mine.prepare();
        prepared = true;
      }
      desk = mine;
      look();
      // A lock must be released, whatever else was asked.
      Cancellation cancellation =
          job.task() instanceof RootTask.Release
              ? new Cancellation()
              : mine.context().cancellation();
      if (stop.isRequested()) {
        cancellation.request();
      }
      try (Cancellation.Subscription _ = stop.onRequest(cancellation::request)) {
        value = mine.perform(job.task(), lease);
      }
    } catch (RuntimeException | Error e) {
      errors = describe(e);
    } finally {
      if (heavy) {
        slots.release();
      }
    }

    BlobRef handed = null;
    boolean open = mine != null;
    try {
      List<Telling> printed = finishPrinting();
      try {
        written = mine != null && prepared ? mine.copy().changes() : written;
      } catch (DiagnosticException e) {
        premises
            .log()
            .accept(
                "The files that the root "
                    + job.task().root().name()
                    + " wrote are not sent back: "
                    + e.getMessage());
      }
      Secrets secrets = mine == null ? new Secrets() : mine.context().secrets();
      if (mine != null && mine.holds() && !lease.hasEnded()) {
        held.put(name, mine);
        open = false;
      } else if (mine != null && written.contents().isEmpty()) {
        // The next job may want this folder's name as soon as the result is in.
        open = false;
        mine.close(false);
      }
      if (!lease.hasEnded() && store.find(StoreNames.STANDING, StoreNames.Standing.class) != null) {
        Parcel.Sent sent =
            written.contents().isEmpty()
                ? null
                : new Parcel.Sent("/", store.add(StoreNames.KEPT + "-files", written));
        if (open) {
          open = false;
          requireNonNull(mine).close(false);
        }
        handed =
            store.put(
                StoreNames.result(job.key()),
                ResultMasks.apply(
                    new JobResult(
                        premises.worker(),
                        value,
                        errors,
                        batches,
                        new Telling.Batch("", printed),
                        sent,
                        Set.of()),
                    secrets));
      } else {
        printed.forEach(
            each -> premises.log().accept(new String(((Telling.Printed) each).bytes(), UTF_8)));
      }
    } catch (RuntimeException e) {
      premises
          .log()
          .accept("Cannot hand in a job of " + store.run() + ": " + describe(e).getFirst());
    } finally {
      if (open) {
        requireNonNull(mine).close(!written.contents().isEmpty());
      }
    }
    return handed;
  }

  private List<Diagnostic> describe(Throwable failure) {
    return failure instanceof DiagnosticException mistake
        ? mistake.diagnostics()
        : List.of(
            InternalErrors.describe(
                failure,
                "working on the root " + job.task().root().name(),
                desk instanceof RootDesk open ? open.context().log() : Log.OFF));
  }

  private void watch() {

    while (true) {
      Pause.of(Duration.ofMillis(500));
      synchronized (this) {
        if (over) {
          return;
        }
        try {
          look();
          if (desk instanceof RootDesk open && lease.isFresh()) {
            waiting.addAll(open.printed());

            if (!waiting.isEmpty()) {
              store.put(StoreNames.printed(job.key(), batches), new Telling.Batch("", waiting));
              batches++;
              waiting.clear();
            }
          }
        } catch (DiagnosticException e) {
          // The store may be back by the next look.
        }
      }
    }
  }

  private synchronized List<Telling> finishPrinting() {
    over = true;
    return Stream.concat(
            waiting.stream(),
            desk instanceof RootDesk open ? open.printed().stream() : Stream.empty())
        .toList();
  }

  /** Finds out whether the job is still wanted. */
  private void look() {
    StoreNames.Standing standing = store.find(StoreNames.STANDING, StoreNames.Standing.class);
    if (standing == null
        || (!lease.isFresh()
            && (lease.silence().compareTo(LONGEST_SILENCE) > 0
                || store.find(StoreNames.lost(job.key()), String.class) != null))) {
      lease.end();
    } else if (!lease.isFresh() && !lease.hasEnded()) {
      store.put(StoreNames.pulse(job.key()), System.nanoTime());
    }
    if (standing == StoreNames.Standing.STOPPING || lease.hasEnded()) {
      stop.request();
    }
  }
}
