package dev.loam.storage.session;

import static java.util.Objects.requireNonNull;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.FileErrors;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.state.Edit;
import dev.loam.model.state.Intent;
import dev.loam.model.state.Recorder;
import dev.loam.model.state.State;
import dev.loam.storage.disk.Disk;
import dev.loam.storage.journal.Entry;
import dev.loam.storage.journal.JournalWriter;
import dev.loam.storage.journal.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Journals one apply, and stores a snapshot of its progress from time to time. */
final class Recording implements Recorder {
  interface Write {
    void run() throws IOException;
  }

  /**
   * Stores a state, having first given {@code announce} the digest of what it is about to write.
   */
  interface Saver {
    void save(State state, Consumer<String> announce);
  }

  private final Disk disk;
  private final Path path;
  private final State base;
  private final Duration interval;
  private final List<Entry> opening = new ArrayList<>();
  private final Saver saver;
  private final Progress progress = new Progress();
  private final Set<ObjectAddress> present = ConcurrentHashMap.newKeySet();
  private final Set<ObjectAddress> unjournaled = new java.util.concurrent.ConcurrentSkipListSet<>();
  private final CountDownLatch ended = new CountDownLatch(1);
  private final ReentrantLock saving = new ReentrantLock();
  private @Nullable JournalWriter writer;
  private volatile @Nullable DiagnosticException storeFailure;

  Recording(
      Disk disk,
      Path path,
      State base,
      Duration interval,
      Entry.Header header,
      List<Entry.Intended> unfinished,
      Saver saver) {
    this.disk = disk;
    this.path = path;
    this.base = base;
    this.interval = interval;
    this.saver = saver;
    opening.add(header);
    opening.addAll(unfinished);
  }

  static void attempt(Path journal, Write write) {
    try {
      write.run();
    } catch (IOException e) {
      throw new DiagnosticException(
          "Cannot write the journal",
          journal
              + ": "
              + FileErrors.reason(e)
              + ". loam changes nothing that it cannot first record.");
    }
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
    attempt(path, () -> writer = new JournalWriter(disk, path, opening));
    Thread.startVirtualThread(this::saveFromTimeToTime);
  }

  @Override
  public void intend(Intent intent) {
    if (storeFailure instanceof DiagnosticException failure) {
      throw failure;
    }
    Entry entry = new Entry.Intended(intent, present.contains(intent.address()));
    attempt(path, () -> requireNonNull(writer).appendDurably(entry));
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
      attempt(path, () -> requireNonNull(writer).append(entry));
    } catch (DiagnosticException e) {
      edits.forEach(edit -> unjournaled.add(edit.address()));
      throw e;
    } finally {
      progress.add(entry);
    }
  }

  private void saveFromTimeToTime() {
    try {
      for (int saved = 0; !ended.await(interval.toMillis(), TimeUnit.MILLISECONDS); ) {
        int operations = progress.operations();
        if (operations > saved) {
          checkpoint();
        }
        saved = operations;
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
      if (ended.getCount() > 0) {
        saver.save(
            progress.appliedTo(base),
            digest ->
                attempt(
                    path, () -> requireNonNull(writer).appendDurably(new Entry.Saving(digest))));
      }
    } finally {
      saving.unlock();
    }
  }

  /** Stores the final state, and returns the creates that still have no result. */
  List<Entry.Intended> finish(State state) {
    stopSnapshots();
    try {
      saver.save(state, digest -> announceFinal(state, digest));
      return progress.unfinished(state);
    } catch (DiagnosticException e) {
      String lost =
          unjournaled.stream().map(address -> "\n  " + address).collect(Collectors.joining());
      throw new DiagnosticException(
          Stream.concat(
                  e.diagnostics().stream(),
                  Stream.of(
                      Diagnostic.error(
                          "The state was not saved",
                          "The last stored state is intact, and this run's work is in "
                              + path
                              + ". Remove the cause, and the next loam command in this folder will"
                              + " recover it."
                              + (lost.isEmpty()
                                  ? ""
                                  : "\n\n"
                                      + "The journal knows only that these were started, so later"
                                      + " plans will name any that were created:"
                                      + lost))))
              .toList());
    }
  }

  /** The snapshot matters more than the journal, so it is stored even if this fails. */
  private void announceFinal(State state, String digest) {
    try {
      requireNonNull(writer).append(new Entry.Outputs(state.outputs()));
      writer.appendDurably(new Entry.Saving(digest));
    } catch (IOException e) {
      // Should the process die before the journal is removed, the next command reports a conflict
      // and loses nothing.
    }
  }

  private void stopSnapshots() {
    saving.lock();
    ended.countDown();
    saving.unlock();
  }

  void close() {
    stopSnapshots();
    try {
      if (writer != null) {
        writer.close();
      }
    } catch (IOException e) {
      // Every intent was synced before its call, so an entry lost here leaves its object named.
    }
  }
}
