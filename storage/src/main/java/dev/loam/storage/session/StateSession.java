package dev.loam.storage.session;

import static java.util.Objects.requireNonNull;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Product;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.Log;
import dev.loam.model.state.Intent;
import dev.loam.model.state.Recorder;
import dev.loam.model.state.Snapshot;
import dev.loam.model.state.State;
import dev.loam.storage.disk.Disk;
import dev.loam.storage.format.StateWriter;
import dev.loam.storage.journal.Entry;
import dev.loam.storage.journal.JournalWriter;
import dev.loam.storage.store.StateStore;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A state while one command uses it. Opening it takes the lock and recovers whatever an earlier run
 * left in the journal.
 */
public final class StateSession implements AutoCloseable {
  private final StateStore store;
  private final Disk disk;
  private final Access access;
  private final Log log;
  private @Nullable Snapshot stored;
  private byte @Nullable [] storedBytes;
  private @Nullable Snapshot current;
  private String lineage = "";
  private List<Entry.Intended> unfinished = List.of();
  private @Nullable Recording recording;

  private StateSession(StateStore store, Disk disk, Access access, Log log) {
    this.store = store;
    this.disk = disk;
    this.access = access;
    this.log = log;
  }

  /** Takes charge of the store, and closes it if opening fails. */
  public static StateSession open(
      StateStore store,
      Disk disk,
      Access access,
      Cancellation cancellation,
      Consumer<Diagnostic> notices,
      Log log) {
    try {
      if (access.lock()) {
        Locking.acquire(store, access, cancellation, notices, log);
      }
      StateSession session = new StateSession(store, disk, access, log);
      session.recover(notices);
      return session;
    } catch (RuntimeException e) {
      try (store) {
        throw e;
      }
    }
  }

  private void recover(Consumer<Diagnostic> notices) {
    log.debug(() -> "reading the state from " + store.location());
    Recovery recovery = Recovery.read(store, disk);
    stored = recovery.stored();
    storedBytes = recovery.bytes();
    current = stored;
    lineage =
        stored != null
            ? stored.lineage()
            : recovery.recovered() != null ? recovery.progress().lineage() : "";
    unfinished = recovery.unfinished();
    boolean exclusive = access.lock() || access.writes();
    if (recovery.conflicting()) {
      notices.accept(recovery.describeConflict(exclusive ? setJournalAside() : store.journal()));
    } else if (recovery.recovered() instanceof State recovered) {
      current = next(recovered);
      if (!current.equals(stored)) {
        notices.accept(
            Diagnostic.warning(
                exclusive ? "Recovered an unfinished run" : "Showing an unfinished run's progress",
                "The state now includes the %d operation(s) that the run finished, taken from its journal."
                    .formatted(recovery.progress().operations())));
      }
      if (exclusive) {
        saveRecovered(recovered, notices);
      }
    }
  }

  /** A plan can go on from the recovered state even if it cannot be stored yet. */
  private void saveRecovered(State recovered, Consumer<Diagnostic> notices) {
    try {
      Snapshot snapshot = next(recovered);
      if (!snapshot.equals(stored)) {
        byte[] bytes = StateWriter.write(snapshot);
        writeJournal(() ->
            JournalWriter.extend(disk, store.journal(), new Entry.Saving(Recovery.digest(bytes))));
        write(snapshot, bytes);
      }
      compactJournal();
    } catch (DiagnosticException e) {
      if (access.writes()) {
        throw e;
      }
      e.diagnostics().forEach(failure -> notices.accept(failure.asWarning()));
    }
  }

  private Path setJournalAside() {
    Path kept =
        store
            .journal()
            .resolveSibling(
                store.journal().getFileName() + "." + Instant.now().getEpochSecond() + ".kept");
    writeJournal(() -> disk.replace(kept, requireNonNull(disk.read(store.journal()))));
    compactJournal();
    return kept;
  }

  /** Null if no state was ever stored. */
  public @Nullable Snapshot snapshot() {
    return current;
  }

  public State state() {
    return current == null ? State.EMPTY : current.state();
  }

  public String location() {
    return store.location();
  }

  /** The creates that were started and have no result: objects that may exist. */
  public List<Intent> unfinished() {
    return unfinished.stream().map(Entry.Intended::intent).toList();
  }

  /** Ends the record of those unfinished creates that match, and returns them. */
  public List<Intent> dismiss(Predicate<InstanceAddress> matches) {
    List<Intent> dismissed =
        unfinished().stream().filter(intent -> matches.test(intent.address().instance())).toList();
    unfinished =
        unfinished.stream()
            .filter(each -> !matches.test(each.intent().address().instance()))
            .toList();
    compactJournal();
    return dismissed;
  }

  /** The recorder for one apply, which {@link #save} ends. */
  public Recorder record() {
    State base = state();
    recording =
        new Recording(
            disk,
            store.journal(),
            base,
            access.snapshotInterval(),
            new Entry.Header(lineage(), Recovery.digest(storedBytes)),
            unfinished,
            this::store);
    return recording;
  }

  /**
   * Stores the state unless it is unchanged. If that fails, the journal stays for the next command.
   */
  public void save(State state) {
    Recording ending = recording;
    recording = null;
    if (ending == null) {
      store(state, _ -> {});
    } else {
      try {
        unfinished = ending.finish(state);
      } finally {
        ending.close();
      }
    }
    unfinished =
        unfinished.stream()
            .filter(each -> each.beside() || !state.objects().containsKey(each.intent().address()))
            .toList();
    compactJournal();
  }

  /** Stores a snapshot with the lineage and serial that it has. */
  public void overwrite(Snapshot snapshot) {
    lineage = snapshot.lineage();
    write(snapshot, StateWriter.write(snapshot));
  }

  private void store(State state, Consumer<String> announce) {
    Snapshot snapshot = next(state);
    if (!snapshot.equals(stored) || store.writesElsewhere()) {
      byte[] bytes = StateWriter.write(snapshot);
      announce.accept(Recovery.digest(bytes));
      write(snapshot, bytes);
    }
  }

  private Snapshot next(State state) {
    return stored != null
            && stored.state().equals(state)
            && stored.writerVersion().equals(Product.COMPATIBLE_VERSION)
        ? stored
        : new Snapshot(
            state,
            lineage(),
            stored == null ? 1 : stored.serial() + (stored.state().equals(state) ? 0 : 1),
            Product.COMPATIBLE_VERSION);
  }

  private String lineage() {
    if (lineage.isEmpty()) {
      lineage = UUID.randomUUID().toString();
    }
    return lineage;
  }

  private synchronized void write(Snapshot snapshot, byte[] bytes) {
    log.debug(() -> "writing serial " + snapshot.serial() + " to " + store.location());
    store.write(bytes);
    stored = snapshot;
    storedBytes = bytes;
    current = snapshot;
  }

  /** Runs {@code exit} at a moment when no snapshot is half written. */
  public synchronized void betweenWrites(Runnable exit) {
    exit.run();
  }

  /** Leaves in the journal only what the state cannot hold. */
  private void compactJournal() {
    writeJournal(() -> {
      if (unfinished.isEmpty()) {
        disk.delete(store.journal());
      } else {
        JournalWriter.rewrite(
            disk,
            store.journal(),
            Stream.<Entry>concat(
                    Stream.of(new Entry.Header(lineage, Recovery.digest(storedBytes))),
                    unfinished.stream())
                .toList());
      }
    });
  }

  private void writeJournal(Recording.Write write) {
    Recording.attempt(store.journal(), write);
  }

  @Override
  public void close() {
    try (store) {
      if (recording != null) {
        recording.close();
      }
    }
  }
}
