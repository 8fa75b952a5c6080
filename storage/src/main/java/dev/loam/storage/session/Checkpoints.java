package dev.loam.storage.session;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.state.State;
import dev.loam.storage.journal.Entry;
import dev.loam.storage.journal.Progress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Stores snapshots of a running apply: now and then for the peers to see or, where the journal is
 * stranded in the folder, as work finishes.
 */
final class Checkpoints {
  /**
   * Stores a state, having first given {@code announce} the digest of what it is about to write.
   * The label is empty, or names the run whose last state this is.
   */
  interface Saver {
    void save(State state, String label, Consumer<String> announce);
  }

  /** The state after this many results. */
  record Moment(State state, int results) {}

  private static final Duration TICK = Duration.ofMillis(500);

  /**
   * In a burst, one result in this many objects may wait for the next write. Otherwise the bytes
   * written would grow with the square of the state.
   */
  private static final int BACKLOG = 100;

  private final LiveJournal journal;
  private final Progress progress;
  private final Saver saver;
  private final Duration interval;
  private final Supplier<@Nullable Moment> snapshot;
  private final ReentrantLock saving = new ReentrantLock();
  private final Semaphore wake = new Semaphore(0);
  private final CountDownLatch ended = new CountDownLatch(1);
  private volatile int saved;
  private volatile int size;
  private volatile @Nullable DiagnosticException failure;

  /** {@code chore} is run a few times a second. */
  Checkpoints(
      LiveJournal journal,
      Progress progress,
      State base,
      Saver saver,
      Duration interval,
      Supplier<@Nullable Moment> snapshot,
      Runnable chore) {
    this.journal = journal;
    this.progress = progress;
    this.saver = saver;
    this.interval = interval;
    this.snapshot = snapshot;
    saved = progress.results();
    size = base.objects().size();
    Thread.startVirtualThread(() -> watch(chore));
  }

  /** With a stranded journal, no call is made on the strength of results that could be lost. */
  void beforeCall(boolean inBurst) {
    if (failure == null && journal.isStranded()) {
      save(progress.results() - (inBurst ? size / BACKLOG : 0));
    }
    if (failure instanceof DiagnosticException cause) {
      throw cause;
    }
  }

  void afterResult() {
    if (journal.isStranded()) {
      wake.release();
    }
  }

  private void watch(Runnable chore) {
    long last = System.nanoTime();
    try {
      while (ended.getCount() > 0 && failure == null) {
        var _ = wake.tryAcquire(Math.min(interval.toNanos(), TICK.toNanos()), TimeUnit.NANOSECONDS);
        wake.drainPermits();
        chore.run();
        long started = System.nanoTime();
        if (progress.results() > saved
            && progress.operations() > 0
            && (journal.isStranded() || started - last >= interval.toNanos())) {
          save(progress.results());
          last = System.nanoTime();
          // Writing takes at most half of the time.
          var _ = ended.await(last - started, TimeUnit.NANOSECONDS);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Stores at least this many results. One write serves all who wait for it. */
  private void save(int results) {
    if (saved >= results) {
      return;
    }
    saving.lock();
    try {
      if (saved < results
          && failure == null
          && ended.getCount() > 0
          && snapshot.get() instanceof Moment now) {
        saver.save(
            now.state(),
            "",
            digest -> {
              LiveJournal.Position position = append(new Entry.Saving(digest, false));
              journal.sync(position);
              journal.send(position);
            });
        saved = now.results();
        size = now.state().objects().size();
        append(new Entry.Saved(now.results()));
      }
    } catch (DiagnosticException e) {
      failure = e;
    } finally {
      saving.unlock();
    }
  }

  private LiveJournal.Position append(Entry entry) {
    return journal.append(journal.lines(List.of(entry)));
  }

  /** On return no snapshot is being written, and none will be. */
  void stop() {
    saving.lock();
    try {
      ended.countDown();
    } finally {
      saving.unlock();
    }
    wake.release();
  }
}
