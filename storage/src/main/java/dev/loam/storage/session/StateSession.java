package dev.loam.storage.session;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Product;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.Log;
import dev.loam.model.state.Attempt;
import dev.loam.model.state.Baseline;
import dev.loam.model.state.Recorder;
import dev.loam.model.state.Snapshot;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import dev.loam.storage.disk.Disk;
import dev.loam.storage.format.RescuedState;
import dev.loam.storage.format.StateWriter;
import dev.loam.storage.journal.Entry;
import dev.loam.storage.journal.Holdings;
import dev.loam.storage.journal.Progress;
import dev.loam.storage.store.Overlap;
import dev.loam.storage.store.Protection;
import dev.loam.storage.store.StateStore;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A state while one command uses it. Opening it takes the lock and recovers whatever an earlier run
 * left in the journal.
 */
public final class StateSession implements AutoCloseable {
  private final StateStore store;
  private final Disk disk;
  private final Journals journals;
  private final StateUse access;
  private final Log log;
  private @Nullable Snapshot stored;
  private @Nullable String storedDigest;
  private boolean renewable;
  private @Nullable Snapshot current;
  private String lineage = "";
  private List<Attempt> unsettled = List.of();
  private @Nullable Snapshot beforeRecovery;
  private Entry.@Nullable Header recoveredRun;
  private @Nullable Recording recording;
  private @Nullable BaselineKeeper keeper;

  private StateSession(StateStore store, Disk disk, Journals journals, StateUse access, Log log) {
    this.disk = disk;
    this.store = store;
    this.journals = journals;
    this.access = access;
    this.log = log;
  }

  /** Takes charge of the store, and closes it if opening fails. */
  public static StateSession open(
      StateStore store,
      Disk disk,
      StateUse access,
      Cancellation cancellation,
      Consumer<Diagnostic> notices,
      Log log) {
    try {
      if (access.writes()) {
        store.protection().prepare();
      }
      if (access.lock()) {
        Locking.acquire(store, access, cancellation, notices, log);
      }
      StateSession session =
          new StateSession(store, disk, new Journals(store, disk, access, notices), access, log);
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
    boolean exclusive = access.writes() || (access.lock() && store.hasLock());
    Recovery recovery =
        exclusive
            ? Recovery.readExclusively(store, journals)
            : Recovery.readBesideWriter(store, journals);
    stored = recovery.stored();
    storedDigest = recovery.digest();
    renewable = recovery.renewable();
    current = stored;
    beforeRecovery = stored;
    Progress fitting = recovery.fitting();
    lineage = stored != null ? stored.lineage() : fitting != null ? fitting.header().lineage() : "";
    State recovered = recovery.state();
    unsettled = recovery.unsettled(recovered);
    if (fitting != null && !recovered.equals(state())) {
      current = next(recovered);
      recoveredRun = fitting.header();
      notices.accept(
          Diagnostic.warning(
              exclusive ? "Recovered an unfinished run" : "Showing an unfinished run's progress",
              "The state now includes the %d operation(s) that the run finished, taken from its journal."
                  .formatted(fitting.operations())));
    }
    for (Progress conflict : recovery.conflicts()) {
      notices.accept(
          recovery.describe(conflict, exclusive ? journals.keep(conflict.entries()) : null));
    }
    keeper = new BaselineKeeper(store, disk, log, current, journals.sawEvidence());
    if (exclusive && (!recovery.journalHoldsOnly(unsettled) || journals.couldHandOver())) {
      saveRecovered(fitting, notices);
    } else if (exclusive) {
      journals.sweep();
    }
  }

  /** A plan can go on from the recovered state even if it cannot be stored yet. */
  private void saveRecovered(@Nullable Progress run, Consumer<Diagnostic> notices) {
    try {
      if (run != null && current != null && !current.equals(stored)) {
        List<Entry> entries = new ArrayList<>(run.condensed());
        entries.addAll(attempts());
        write(
            current,
            "",
            digest -> {
              entries.add(new Entry.Saving(digest, true));
              journals.replace(lineage, requireNonNull(storedDigest), entries);
            });
      }
      compactJournal();
    } catch (DiagnosticException e) {
      if (access.writes()) {
        throw e;
      }
      e.diagnostics().forEach(failure -> notices.accept(failure.asWarning()));
    }
  }

  /** Null if no state was ever stored. */
  public @Nullable Snapshot snapshot() {
    return current;
  }

  public State state() {
    return current == null ? State.EMPTY : current.state();
  }

  /**
   * What the state was made from. The first call may make a request. Empty if that is not known.
   */
  public Baseline baseline() {
    return requireNonNull(keeper).read();
  }

  /** Stores a baseline that describes the state as it is now. */
  public void keep(Baseline baseline) {
    if (current != null) {
      requireNonNull(keeper).write(baseline, current, journals.mayShare());
    }
  }

  public Protection protection() {
    return store.protection();
  }

  public String location() {
    return store.location();
  }

  /** What was stored when the session opened, without anything from a journal. */
  public @Nullable Snapshot beforeRecovery() {
    return beforeRecovery;
  }

  /** Whether opening it brought in the work of this run. */
  public boolean recoveredFrom(String run) {
    return !run.isEmpty()
        && recoveredRun != null
        && (recoveredRun.run().equals(run) || recoveredRun.absorbed().contains(run));
  }

  /**
   * The creates that may have left an object outside the state, and the actions in doubt or due.
   */
  public List<Attempt> unsettled() {
    return unsettled;
  }

  public List<Attempt> unsettledCreates() {
    return unsettled.stream().filter(not(Attempt::isAction)).toList();
  }

  public void dismiss(Collection<Attempt> attempts) {
    unsettled = unsettled.stream().filter(not(Set.copyOf(attempts)::contains)).toList();
    compactJournal();
  }

  /** The recorder for one apply, which {@link #save} ends. */
  public Recorder record() {
    String run = Journals.newRun();
    recording =
        new Recording(
            run,
            state(),
            unsettled,
            opening -> journals.begin(lineage(), requireNonNull(storedDigest), run, opening),
            this::store,
            store::beforeCall,
            access.snapshotInterval());
    return recording;
  }

  /** Stores a state that has gained an object by an import. */
  public void saveImport(State state, ObjectAddress imported) {
    record().begin(state, List.of(imported));
    save(state);
  }

  /**
   * Stores the state unless it is unchanged and stays unencrypted. If that fails, the journal stays
   * for the next command.
   */
  public void save(State state) {
    save(state, null);
  }

  /** The same for the end of an apply. {@code evidence} runs on another thread, and may fail. */
  public void save(State state, @Nullable Supplier<Baseline> evidence) {
    Recording ending = recording;
    recording = null;
    if (ending == null) {
      saveEdit(state);
      return;
    }
    Supplier<Baseline> baseline =
        evidence == null ? null : requireNonNull(keeper).prepare(evidence);
    if (ending.stop() && store.takesLabels()) {
      saveLabelled(ending, state, baseline);
      return;
    }
    finish(ending, state, false);
    List<Runnable> chores = new ArrayList<>();
    chores.add(() -> settle(state, true));
    if (ending.isWhollyShared() || (baseline != null && journals.mayShare())) {
      chores.add(store::prepareToClose);
    }
    if (baseline != null) {
      chores.add(() -> keep(baseline.get()));
    }
    Overlap.forEach(chores, Runnable::run);
  }

  /** Nobody heeds the journal once such a state is stored, so the lock need not outlast it. */
  private void saveLabelled(Recording ending, State state, @Nullable Supplier<Baseline> baseline) {
    Snapshot last = next(state);
    boolean sharing = journals.mayShare();
    List<Runnable> chores = new ArrayList<>();
    chores.add(() -> finish(ending, state, true));
    chores.add(store::prepareToClose);
    chores.add(journals::prepareToRemove);
    if (baseline != null) {
      chores.add(() -> requireNonNull(keeper).write(baseline.get(), last, sharing));
    }
    Overlap.forEach(chores, Runnable::run);
    if (!ending.isWhollyShared() || !journals.startRemoval()) {
      settle(state, true);
    }
  }

  private void finish(Recording ending, State state, boolean labelled) {
    try {
      unsettled = ending.finish(state, labelled);
    } catch (DiagnosticException e) {
      Snapshot last = next(state);
      Diagnostic advice =
          Rescue.attempt(
              disk,
              access.folder(),
              () ->
                  store
                      .protection()
                      .seal(new RescuedState(last, ending.run(), ending.openIds()).write(), last),
              journals.path(),
              ending.unjournaled());
      throw new DiagnosticException(
          Stream.concat(e.diagnostics().stream(), Stream.of(advice)).toList());
    } finally {
      ending.close();
    }
    journals.ended(ending.run(), ending.isWhollyShared());
  }

  /** A baseline stays true of objects that were only tainted, forgotten or encrypted anew. */
  private void saveEdit(State state) {
    boolean renewing = renewable;
    Map<ObjectAddress, StoredObject> before = state().objects();
    boolean kept =
        state.objects().entrySet().stream()
            .allMatch(each ->
                before.get(each.getKey()) instanceof StoredObject old
                    && old.attributes().equals(each.getValue().attributes()));
    Baseline baseline = kept ? baseline() : Baseline.NONE;
    store(state, "", _ -> {});
    settle(state, renewing);
    if (!baseline.isEmpty() || renewing) {
      keep(baseline);
    }
  }

  /** {@code stale} says that the journal must be written again even if nothing is settled. */
  private void settle(State state, boolean stale) {
    List<Attempt> before = unsettled;
    unsettled = Recovery.unheld(before, new Holdings(state));
    if (stale || unsettled.size() < before.size()) {
      compactJournal();
    }
  }

  /** Puts the stored state under the present key, if encryption is involved at all. */
  public void renew() {
    if (renewable) {
      save(state());
    }
  }

  /** Stores a snapshot with the lineage and serial that it has. */
  public void overwrite(Snapshot snapshot) {
    overwrite(snapshot, _ -> false);
  }

  /** The same, for one that holds the results of the attempts that are {@code settled}. */
  public void overwrite(Snapshot snapshot, Predicate<Attempt> settled) {
    lineage = snapshot.lineage();
    boolean renewing = renewable;
    write(snapshot, "", _ -> {});
    boolean settling = unsettled.stream().anyMatch(settled);
    unsettled = unsettled.stream().filter(not(settled)).toList();
    settle(snapshot.state(), renewing || settling);
  }

  private void store(State state, String label, Consumer<String> announce) {
    Snapshot snapshot = next(state);
    if (!snapshot.equals(stored) || renewable || store.writesElsewhere()) {
      write(snapshot, label, announce);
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

  private void write(Snapshot snapshot, String label, Consumer<String> announce) {
    // This write takes away the label that ended the journal.
    journals.awaitRemoval();
    byte[] bytes = StateWriter.write(snapshot);
    String digest = Recovery.digest(bytes);
    announce.accept(digest);
    log.debug(() -> "writing serial " + snapshot.serial() + " to " + store.location());
    store.write(store.protection().seal(bytes, snapshot), label);
    renewable = false;
    stored = snapshot;
    storedDigest = digest;
    current = snapshot;
  }

  /** Runs {@code exit} at a moment when no snapshot is half written. */
  public void betweenWrites(Runnable exit) {
    store.betweenWrites(exit);
  }

  /** Leaves in the journal only what the state cannot hold. */
  private void compactJournal() {
    try {
      journals.replace(lineage, requireNonNull(storedDigest), attempts());
    } catch (DiagnosticException e) {
      throw unsettled.isEmpty() ? journals.leftAsItWas(e) : e;
    }
    journals.sweep();
  }

  private List<Entry> attempts() {
    return unsettled.stream().<Entry>map(Entry.Attempted::new).toList();
  }

  @Override
  public void close() {
    try (store) {
      if (recording != null) {
        recording.close();
      }
    } finally {
      journals.awaitRemoval();
    }
  }
}
