package dev.loam.storage.session;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.state.Edit;
import dev.loam.model.state.Intent;
import dev.loam.model.state.Recorder;
import dev.loam.model.state.State;
import dev.loam.storage.journal.Entry;
import dev.loam.storage.journal.Progress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Journals one apply, and stores a snapshot of its progress from time to time. */
final class Recording implements Recorder {
  /**
   * Stores a state, having first given {@code announce} the digest of what it is about to write.
   */
  interface Saver {
    void save(State state, Consumer<String> announce);
  }

  /** How often the state is saved when the store does not take the journal. */
  private static final Duration FREQUENTLY = Duration.ofSeconds(2);

  private final Journals journals;
  private final State base;
  private final Duration interval;
  private final List<Entry> opening;
  private final Saver saver;
  private final Progress progress = new Progress();
  private final Set<ObjectAddress> present = ConcurrentHashMap.newKeySet();
  private final Set<ObjectAddress> unjournaled = new ConcurrentSkipListSet<>();
  private final CountDownLatch ended = new CountDownLatch(1);
  private final ReentrantLock saving = new ReentrantLock();
  private volatile @Nullable DiagnosticException storeFailure;

  /** {@code opening} is the header, and the creates that earlier runs left unfinished. */
  Recording(Journals journals, State base, Duration interval, List<Entry> opening, Saver saver) {
    this.journals = journals;
    this.base = base;
    this.interval = interval;
    this.opening = new ArrayList<>(opening);
    this.saver = saver;
  }

  @Override
  public void begin(State prior) {
    List<Edit> edits = new ArrayList<>();
    base.objects().keySet().stream()
        .filter(address -> !prior.objects().containsKey(address))
        .forEach(address -> edits.add(new Edit(address, null)));
    prior
        .objects()
        .forEach((address, object) -> {
          if (!object.equals(base.objects().get(address))) {
            edits.add(new Edit(address, object));
          }
        });
    opening.add(new Entry.Result(edits, null));
    opening.forEach(progress::add);
    present.addAll(prior.objects().keySet());
    journals.begin(opening);
    Thread.startVirtualThread(this::saveFromTimeToTime);
  }

  @Override
  public void intend(Intent intent) {
    if (storeFailure instanceof DiagnosticException failure) {
      throw failure;
    }
    Entry entry = new Entry.Intended(intent, present.contains(intent.address()));
    journals.appendDurably(entry);
    progress.add(entry);
  }

  @Override
  public void record(List<Edit> edits, @Nullable Intent settled) {
    Entry entry = new Entry.Result(edits, settled);
    edits.forEach(edit -> {
      if (edit.object() == null) {
        present.remove(edit.address());
      } else {
        present.add(edit.address());
      }
    });
    try {
      journals.append(entry);
    } catch (DiagnosticException e) {
      edits.forEach(edit -> unjournaled.add(edit.address()));
      throw e;
    } finally {
      progress.add(entry);
    }
  }

  private void saveFromTimeToTime() {
    long tick = Math.min(interval.toNanos(), FREQUENTLY.toNanos());
    long last = System.nanoTime();
    try {
      for (int saved = 0; !ended.await(tick, TimeUnit.NANOSECONDS); ) {
        int results = progress.results();
        if (results > saved
            && progress.operations() > 0
            && (journals.isStranded() || System.nanoTime() - last >= interval.toNanos())) {
          checkpoint();
          saved = results;
          last = System.nanoTime();
        }
      }
    } catch (DiagnosticException e) {
      storeFailure = e;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void checkpoint() {
    saving.lock();
    try {
      // Replaying a journal with a gap over a snapshot without one would undo what the gap hides.
      if (ended.getCount() > 0
          && progress.appliedTo(base) instanceof State now
          && unjournaled.isEmpty()) {
        saver.save(now, digest -> journals.appendDurably(new Entry.Saving(digest, false)));
      }
    } finally {
      saving.unlock();
    }
  }

  /** Stores the final state, and returns the creates that still have no result. */
  List<Entry.Intended> finish(State state) {
    stopSnapshots();
    try {
      saver.save(
          state,
          digest ->
              journals.conclude(
                  List.of(new Entry.Outputs(state.outputs()), new Entry.Saving(digest, true))));
      return progress.unfinished(state);
    } catch (DiagnosticException e) {
      String lost =
          unjournaled.stream().map(address -> "\n  " + address).collect(Collectors.joining());
      Diagnostic advice =
          Diagnostic.error(
              "The state was not saved",
              "The last stored state is intact, and this run's work is in "
                  + journals.path()
                  + ". Remove the cause, and the next loam command in this folder will recover it."
                  + (lost.isEmpty()
                      ? ""
                      : "\n\n"
                          + "The journal knows only that these were started, so later plans will"
                          + " name any that were created:"
                          + lost));
      throw new DiagnosticException(
          Stream.concat(e.diagnostics().stream(), Stream.of(advice)).toList());
    }
  }

  private void stopSnapshots() {
    saving.lock();
    try {
      ended.countDown();
    } finally {
      saving.unlock();
    }
  }

  void close() {
    stopSnapshots();
    journals.end();
  }
}
