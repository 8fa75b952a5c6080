package dev.loam.storage.session;

import static java.util.Objects.requireNonNull;

import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.state.Attempt;
import dev.loam.model.state.Snapshot;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import dev.loam.storage.format.FormatException;
import dev.loam.storage.format.StateReader;
import dev.loam.storage.format.StateWriter;
import dev.loam.storage.journal.Entry;
import dev.loam.storage.journal.Holdings;
import dev.loam.storage.journal.Progress;
import dev.loam.storage.store.Overlap;
import dev.loam.storage.store.StateStore;
import dev.loam.values.codec.Hashes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The stored state together with what its journal adds.
 *
 * @param stored the snapshot as it is stored; absent if there is none
 * @param digest of the state file, before any encryption; absent if no journal can come to need it
 * @param renewable whether storing it again would change how it is encrypted
 * @param found the journals on record
 * @param runs those of them that count
 * @param fitting the run whose edits were made for this snapshot
 * @param conflicts the runs with edits for a state that has changed since
 */
record Recovery(
    @Nullable Snapshot stored,
    @Nullable String digest,
    boolean renewable,
    Journals.Found found,
    List<Progress> runs,
    @Nullable Progress fitting,
    List<Progress> conflicts) {
  /** Nothing else writes, so a remote store is asked for both at once. */
  static Recovery readExclusively(StateStore store, Journals journals) {
    if (store.shelf() == null) {
      return read(store, journals);
    }
    AtomicReference<Journals.@Nullable Found> found = new AtomicReference<>();
    AtomicReference<byte @Nullable []> bytes = new AtomicReference<>();
    Overlap.<Runnable>forEach(
        List.of(() -> found.set(journals.read()), () -> bytes.set(store.read())), Runnable::run);
    return of(store, journals, requireNonNull(found.get()), bytes.get());
  }

  private static Recovery read(StateStore store, Journals journals) {
    return of(store, journals, journals.read(), store.read());
  }

  private static List<Progress> counting(Journals.Found found) {
    Progress shared = found.shared();
    Progress local = found.local();
    if (shared != null && local != null && isOneRun(found)) {
      return List.of(local.entries().size() >= shared.entries().size() ? local : shared);
    }
    return Stream.of(shared, found.absorbed() ? null : local).filter(Objects::nonNull).toList();
  }

  private static boolean isOneRun(Journals.Found found) {
    return found.shared() != null
        && found.local() != null
        && found.shared().header().run().equals(found.local().header().run());
  }

  private static Recovery of(
      StateStore store, Journals journals, Journals.Found found, byte @Nullable [] content) {
    // The run that labelled the state put all of its work into it, whatever reached its journal.
    List<Progress> runs =
        counting(found).stream()
            .filter(run -> store.label().isEmpty() || !store.label().equals(run.header().run()))
            .toList();
    byte[] bytes = content;
    boolean renewable = false;
    if (bytes != null && bytes.length > 0) {
      renewable = store.protection().wouldRenew(bytes);
      bytes = store.protection().open(bytes, store.location());
    }
    Snapshot stored = parse(store, bytes, runs);
    if (found.shared() == null && found.local() == null && !journals.mayBegin()) {
      return new Recovery(stored, null, renewable, found, runs, null, List.of());
    }
    String digest = digest(bytes);
    Progress fitting = null;
    List<Progress> conflicts = new ArrayList<>();
    for (Progress run : runs.stream().filter(Progress::hasEdits).toList()) {
      // A store may lay the JSON out in its own way.
      String known =
          run.fits(digest) || stored == null ? digest : digest(StateWriter.write(stored));
      if (run.endedIn(known)) {
        continue;
      }
      if (fitting == null && run.fits(known)) {
        fitting = run;
      } else if (!run.unsavedEdits().isEmpty()) {
        conflicts.add(run);
      }
    }
    return new Recovery(stored, digest, renewable, found, runs, fitting, conflicts);
  }

  /** Without the lock, a running apply may store a snapshot between two reads, or during one. */
  static Recovery readBesideWriter(StateStore store, Journals journals) {
    try {
      Recovery recovery = read(store, journals);
      if (recovery.conflicts().isEmpty()) {
        return recovery;
      }
    } catch (DiagnosticException e) {
      if (store.locksOutliveProcesses()) {
        throw e;
      }
    }
    return read(store, journals);
  }

  /** Blanks at the end do not count: a write that ran out of room leaves some. */
  static String digest(byte @Nullable [] snapshot) {
    if (snapshot == null) {
      return "";
    }
    int length = snapshot.length;
    while (length > 0 && Character.isWhitespace(snapshot[length - 1] & 0xff)) {
      length--;
    }
    return length == 0 ? "" : Hashes.sha256(snapshot, length);
  }

  private static @Nullable Snapshot parse(
      StateStore store, byte @Nullable [] bytes, List<Progress> runs) {
    if (bytes == null) {
      return null;
    }
    String problem;
    if (bytes.length == 0) {
      if (runs.stream().anyMatch(run -> run.fits("")) || store.usableBackup() == null) {
        return null;
      }
      problem = "it is empty, though its backup holds resources";
    } else {
      try {
        return StateReader.read(bytes);
      } catch (FormatException e) {
        problem = String.valueOf(e.getMessage());
      }
    }
    String backup = store.usableBackup();
    throw new DiagnosticException(
        "The state is damaged",
        "%s cannot be used because %s. loam has left it as it is. To go on:\n%s\n  - or, only if nothing that it tracked still exists, move it away."
            .formatted(
                store.location(),
                problem,
                backup == null
                    ? "  - restore an earlier copy of it, or mend it by hand;"
                    : "  - copy "
                        + backup
                        + " over it, and then import whatever the last run created;"));
  }

  State state() {
    State base = stored == null ? State.EMPTY : stored.state();
    return fitting == null ? base : fitting.appliedTo(base);
  }

  /**
   * What may exist without being in {@code state}. After a conflict, that includes creates that did
   * finish.
   */
  List<Attempt> unsettled(State state) {
    Holdings holdings = new Holdings(state);
    Map<String, Attempt> attempts = new HashMap<>();
    runs.forEach(run -> run.open().forEach(attempt -> attempts.put(attempt.id(), attempt)));
    // The folder knows more than the store about its own run, unless it has an early copy.
    if (found.local() instanceof Progress local && (runs.contains(local) || !isOneRun(found))) {
      List.copyOf(attempts.values())
          .forEach(attempt ->
              attempts.compute(
                  attempt.id(), (_, _) -> local.testify(attempt, holdings).orElse(null)));
    }
    conflicts.forEach(
        run -> run.missingFrom(holdings).forEach(attempt -> attempts.put(attempt.id(), attempt)));
    return unheld(attempts.values(), holdings);
  }

  /** Leaves out those whose own object is in the state. */
  static List<Attempt> unheld(Collection<Attempt> attempts, Holdings holdings) {
    return attempts.stream()
        .filter(attempt -> !holdings.include(attempt.address(), attempt.objectId()))
        .sorted(Attempt.ORDER)
        .toList();
  }

  /** Whether there is at most one journal, which holds these and nothing else. */
  boolean journalHoldsOnly(List<Attempt> unsettled) {
    return Stream.of(found.shared(), found.local())
        .filter(Objects::nonNull)
        .map(run -> run.entries().subList(1, run.entries().size()))
        .toList()
        .equals(
            unsettled.isEmpty()
                ? List.of()
                : List.of(unsettled.stream().map(Entry.Attempted::new).toList()));
  }

  Diagnostic describe(Progress conflict, @Nullable String keptAt) {
    Map<ObjectAddress, StoredObject> objects = state().objects();
    String lines =
        conflict.unsavedEdits().stream()
            .filter(edit ->
                edit.address().name().isManaged()
                    && !Objects.equals(edit.object(), objects.get(edit.address())))
            .map(edit ->
                "\n  "
                    + edit.address()
                    + (edit.object() == null
                        ? " was deleted or moved"
                        : " exists" + idOf(edit.object())))
            .collect(Collectors.joining());
    return Diagnostic.warning(
        "The state changed after an unfinished run",
        "Something else wrote the state before loam could recover that run, so loam does not guess"
            + " how the two combine. The journal is kept"
            + (keptAt == null ? ". " : " as " + keptAt + ", with all attributes. ")
            + (lines.isEmpty()
                ? "It agrees with the state."
                : "Unlike the state, it says:" + lines));
  }

  private static String idOf(StoredObject object) {
    String id = Holdings.shownId(object);
    return id == null ? "" : ", with id " + Literals.quote(id);
  }
}
