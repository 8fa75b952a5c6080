package dev.loam.storage.session;

import static java.util.Objects.requireNonNull;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.storage.disk.Disk;
import dev.loam.storage.format.FormatException;
import dev.loam.storage.journal.Entry;
import dev.loam.storage.journal.EntryCodec;
import dev.loam.storage.journal.Progress;
import dev.loam.storage.journal.SealedLines;
import dev.loam.storage.journal.SharedJournal;
import dev.loam.storage.journal.Shipment;
import dev.loam.storage.store.Blobs;
import dev.loam.storage.store.Protection;
import dev.loam.storage.store.Shelf;
import dev.loam.storage.store.StateStore;
import dev.loam.values.codec.Hashes;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A state's journal between runs: in the store if that takes it, or else in the folder. Whatever
 * the store holds is the team's, so nothing goes on without reading it and keeping it true.
 */
final class Journals {
  /**
   * What is on record.
   *
   * @param shared the store's journal
   * @param local the folder's journal
   * @param absorbed whether the store has already dealt with the folder's journal
   */
  record Found(@Nullable Progress shared, @Nullable Progress local, boolean absorbed) {}

  private final JournalFile file;
  private final Protection protection;
  private final StateUse access;
  private final JournalNotices notices;
  private final Removal removal;
  private final boolean remote;
  private @Nullable SharedJournal shared;
  private volatile Blobs.@Nullable Refused refusal;

  /** The runs that the store's journal stands for, and of which some folder may have a file. */
  private List<String> sharedRuns = List.of();

  /** The run of the folder's file, if the store's journal does not stand for it. */
  private @Nullable String localRun;

  Journals(StateStore store, Disk disk, StateUse access, Consumer<Diagnostic> notices) {
    this.access = access;
    file = new JournalFile(disk, store.journal());
    protection = store.protection();
    remote = store.isRemote();
    this.notices = new JournalNotices(store, file, notices);
    removal = new Removal(this.notices);
    shared = store.shelf() instanceof Shelf shelf ? new SharedJournal(shelf) : null;
  }

  Path path() {
    return file.path();
  }

  Found read() {
    Progress theirs = readShared();
    Progress ours =
        file.read() instanceof byte[] bytes ? decode(bytes, "The journal " + path()) : null;
    sharedRuns =
        theirs == null
            ? List.of()
            : Stream.concat(Stream.of(theirs.header().run()), theirs.header().absorbed().stream())
                .filter(run -> !run.isEmpty())
                .toList();
    String run = ours == null ? null : ours.header().run();
    boolean absorbed =
        run != null && (sharedRuns.contains(run) || (shared != null && shared.isAbsorbed(run)));
    localRun = absorbed ? null : run;
    return new Found(theirs, ours, absorbed);
  }

  private @Nullable Progress readShared() {
    if (shared == null) {
      return null;
    }
    try {
      shared.list();
    } catch (Blobs.Refused e) {
      refusal = e;
      shared = null;
      return null;
    }
    try {
      return shared.read() instanceof byte[] bytes ? decode(bytes, notices.sharedName()) : null;
    } catch (Blobs.Refused e) {
      notices.hidden(e, access.onlyLooks());
      return null;
    }
  }

  private Progress decode(byte[] journal, String which) {
    try {
      return Progress.of(EntryCodec.decode(SealedLines.open(journal, protection, which)));
    } catch (FormatException e) {
      throw JournalNotices.unreadable(which, e.getMessage());
    }
  }

  byte[] lines(List<Entry> entries) {
    return SealedLines.seal(EntryCodec.encode(entries), protection);
  }

  static String newRun() {
    return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong()).substring(4);
  }

  /** Whether the next journal goes to the store. */
  private boolean shares() {
    return shared != null && (shared.exists() || (access.sharesJournal() && refusal == null));
  }

  /** Whether the command may start a journal. */
  boolean mayBegin() {
    return access.writes();
  }

  boolean sawEvidence() {
    return shared != null && shared.hasEvidence();
  }

  /** Whether the store is wanted for what lies beside the state, and has refused none of it. */
  boolean mayShare() {
    return shared != null && access.sharesJournal() && refusal == null;
  }

  /** Whether the folder has a journal that the store might take. */
  boolean couldHandOver() {
    return localRun != null && shares();
  }

  /** Goes on without the store, which is safe only if that has no journal to keep true. */
  void refused(Blobs.Refused cause) {
    if (shared != null && shared.exists()) {
      throw notices.frozen(cause);
    }
    refusal = cause;
  }

  /** Says what is lost, if the journal stays in the folder and the user did not ask for that. */
  void explainRefusal() {
    if (refusal instanceof Blobs.Refused cause && access.sharesJournal()) {
      notices.unshared(cause);
    }
  }

  /**
   * Starts a run's journal. The store gets it with the first intent, or at once if it takes the
   * place of another.
   */
  LiveJournal begin(String lineage, String digest, String run, List<Entry> opening) {
    awaitRemoval();
    byte[] lines = lines(lineage, digest, run, absorbing(), opening);
    boolean sharing = shares();
    boolean replacing = sharing && (localRun != null || requireNonNull(shared).exists());
    Shipment generation = sharing ? requireNonNull(shared).begin() : null;
    if (generation != null) {
      long position = generation.append(lines);
      if (replacing
          && !share(() -> {
            markAbsorbed();
            generation.flush(position);
          })) {
        return begin(lineage, digest, run, opening);
      }
    }
    sharedRuns = Stream.concat(Stream.of(run), absorbing().stream()).toList();
    localRun = run;
    return new LiveJournal(this, file, lines, generation, replacing, remote);
  }

  /**
   * Notes how a run ended. If the store has all of its journal, no folder needs to be told about it
   * later: the file goes first.
   */
  void ended(String run, boolean whollyShared) {
    if (whollyShared) {
      file.delete();
      localRun = null;
      sharedRuns = sharedRuns.stream().filter(other -> !other.equals(run)).toList();
    }
  }

  /** Finds out whether {@link #startRemoval} could work. It may run beside other calls. */
  void prepareToRemove() {
    removal.prepare(requireNonNull(shared));
  }

  /** Starts the {@link Removal} of the store's journal, and says so, if no folder must be told. */
  boolean startRemoval() {
    return sharedRuns.isEmpty() && removal.start(requireNonNull(shared));
  }

  void awaitRemoval() {
    removal.await();
  }

  /** Replaces the journal by these entries, in one place: the store, if it will have them. */
  void replace(String lineage, String digest, List<Entry> entries) {
    awaitRemoval();
    List<String> absorbing = absorbing();
    boolean stored =
        shares()
            && share(() -> {
              markAbsorbed();
              if (entries.isEmpty()) {
                requireNonNull(shared).remove();
              } else {
                requireNonNull(shared).rewrite(lines(lineage, digest, "", absorbing, entries));
              }
            });
    sharedRuns = stored && !entries.isEmpty() ? absorbing : List.of();
    if (stored || entries.isEmpty()) {
      file.delete();
      localRun = null;
    } else {
      // The name stays, since the store may have taken a write whose answer was lost.
      localRun = localRun == null ? newRun() : localRun;
      file.replace(lines(lineage, digest, localRun, List.of(), entries));
    }
  }

  /** Adds to a failure to replace the journal what that leaves in the store. */
  DiagnosticException leftAsItWas(DiagnosticException failure) {
    if (shared != null && shared.exists()) {
      notices.leftOver(failure);
    }
    return failure;
  }

  private List<String> absorbing() {
    return localRun == null ? List.of() : List.of(localRun);
  }

  private void markAbsorbed() {
    if (requireNonNull(shared).exists()) {
      sharedRuns.forEach(shared::markAbsorbed);
    }
  }

  /** Deletes what earlier journals left in the store, or says that it cannot. */
  void sweep() {
    if (shared != null && shared.hasLeftOvers()) {
      try {
        shared.sweep();
      } catch (DiagnosticException e) {
        notices.leftOver(e);
      }
    }
  }

  private byte[] lines(
      String lineage, String digest, String run, List<String> absorbed, List<Entry> entries) {
    return lines(
        Stream.concat(Stream.of(new Entry.Header(lineage, digest, run, absorbed)), entries.stream())
            .toList());
  }

  /** Keeps a copy for people to read, and says where. */
  String keep(List<Entry> entries) {
    byte[] plain = EntryCodec.encode(entries);
    byte[] lines = SealedLines.seal(plain, protection);
    String label = Hashes.sha256(plain, plain.length).substring(0, 8);
    JournalFile kept = file.beside("." + label + ".kept");
    kept.replace(lines);
    try {
      return kept.path()
          + (shares() ? " and in the store as " + requireNonNull(shared).keep(label, lines) : "");
    } catch (Blobs.Refused e) {
      return kept.path().toString();
    }
  }

  /** Says whether the store allowed it. */
  private boolean share(Runnable write) {
    try {
      write.run();
      return true;
    } catch (Blobs.Refused e) {
      refused(e);
      return false;
    }
  }
}
