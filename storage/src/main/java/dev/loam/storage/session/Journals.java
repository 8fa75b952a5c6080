package dev.loam.storage.session;

import static java.util.Objects.requireNonNull;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.FileErrors;
import dev.loam.storage.disk.Disk;
import dev.loam.storage.format.FormatException;
import dev.loam.storage.journal.Entry;
import dev.loam.storage.journal.EntryCodec;
import dev.loam.storage.journal.JournalWriter;
import dev.loam.storage.journal.SealedLines;
import dev.loam.storage.journal.SharedJournal;
import dev.loam.storage.store.Blobs;
import dev.loam.storage.store.Digests;
import dev.loam.storage.store.Protection;
import dev.loam.storage.store.Shelf;
import dev.loam.storage.store.StateStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A state's journal: the local file and, where the store allows one, the copy beside the state. */
final class Journals {
  private interface Write {
    void run() throws IOException;
  }

  private final Disk disk;
  private final Path path;
  private final Protection protection;
  private final String location;
  private final Consumer<Diagnostic> notices;
  private final @Nullable SharedJournal shared;
  private final AtomicBoolean warned = new AtomicBoolean();
  private volatile Blobs.@Nullable Refused refusal;
  private @Nullable JournalWriter writer;

  Journals(StateStore store, Disk disk, Consumer<Diagnostic> notices) {
    this.disk = disk;
    this.notices = notices;
    path = store.journal();
    protection = store.protection();
    location = store.location();
    shared = store.shelf() instanceof Shelf shelf ? new SharedJournal(shelf) : null;
  }

  Path path() {
    return path;
  }

  /** Whether the store should have had a copy, and does not allow it. */
  boolean isStranded() {
    return refusal != null;
  }

  /** The entries of each run on record. There are two if runs on two machines both left some. */
  List<List<Entry>> read() {
    List<List<Entry>> runs = new ArrayList<>();
    share(copy -> {
      try {
        if (copy.read() instanceof byte[] bytes) {
          runs.add(decode(bytes, "The journal stored beside " + location));
        }
      } catch (FormatException e) {
        throw unreadable("The journal stored beside " + location, e.getMessage());
      }
    });
    try {
      if (disk.read(path) instanceof byte[] bytes) {
        List<Entry> local = decode(bytes, "The journal " + path);
        if (runs.isEmpty() || !runs.getFirst().getFirst().equals(local.getFirst())) {
          runs.add(local);
        } else if (local.size() > runs.getFirst().size()) {
          runs.set(0, local);
        }
      }
    } catch (IOException e) {
      throw unreadable(path.toString(), FileErrors.reason(e));
    } catch (FormatException e) {
      throw unreadable(path.toString(), e.getMessage());
    }
    return runs;
  }

  private List<Entry> decode(byte[] journal, String which) {
    return EntryCodec.decode(SealedLines.open(journal, protection, which));
  }

  private byte[] lines(List<Entry> entries) {
    return SealedLines.seal(EntryCodec.encode(entries), protection);
  }

  private static DiagnosticException unreadable(String which, @Nullable String reason) {
    return new DiagnosticException(
        "Cannot read the journal",
        "%s may record objects that the state lacks, and cannot be read because %s. Look through it, and move it away to go on without it."
            .formatted(which, reason));
  }

  /** Starts a run's journal. A run that changes no object never sends it to the store. */
  void begin(List<Entry> opening) {
    byte[] lines = lines(opening);
    locally(() -> writer = new JournalWriter(disk, path, lines));
    share(copy -> copy.begin(lines));
  }

  /** On return the entry survives the loss of the machine. */
  void appendDurably(Entry entry) {
    byte[] line = lines(List.of(entry));
    locally(() -> requireNonNull(writer).appendDurably(line, entry instanceof Entry.Intended));
    send(line);
  }

  /** On return the entry survives the death of the process. Either copy is worth having alone. */
  void append(Entry entry) {
    byte[] line = lines(List.of(entry));
    try {
      locally(() -> requireNonNull(writer).append(line));
    } finally {
      try {
        send(line);
      } catch (DiagnosticException e) {
        // The next intent meets the same failure, and stops the run.
      }
    }
  }

  /** Adds a run's last entries wherever that can be done. */
  void conclude(List<Entry> entries) {
    try {
      byte[] lines = lines(entries);
      try {
        locally(() -> requireNonNull(writer).appendDurably(lines, false));
      } finally {
        if (shared != null && shared.hasStarted()) {
          send(lines);
        }
      }
    } catch (DiagnosticException e) {
      // The snapshot matters more. Should the process die before the journal is removed, the next
      // command reports a conflict and loses nothing.
    }
  }

  private void send(byte[] lines) {
    if (!share(copy -> copy.flush(copy.append(lines)))
        && refusal instanceof Blobs.Refused refused
        && !warned.getAndSet(true)) {
      notices.accept(
          Diagnostic.warning(
              "The journal cannot be stored with the state",
              refused.diagnostics().getFirst().detail()
                  + "\n\nloam goes on with the journal on this machine, and saves the state every"
                  + " few seconds. If this machine is lost in mid-run, so is the record of its"
                  + " last operations."));
    }
  }

  void end() {
    try (JournalWriter closing = writer) {
      if (closing != null) {
        writer = null;
      }
    } catch (IOException e) {
      // Every intent was synced before its call, so an entry lost here leaves its object named.
    }
  }

  /** Replaces the journal by these entries, in one place: the store, if it will have them. */
  void rewrite(List<Entry> entries) {
    byte[] lines = lines(entries);
    boolean stored = share(copy -> copy.rewrite(lines));
    locally(() -> {
      if (stored) {
        disk.delete(path);
      } else {
        disk.replace(path, lines);
      }
    });
  }

  void remove(Entry.Header blank) {
    // A store that began to refuse in mid-run may still let go of the part that it has.
    refusal = null;
    share(copy -> copy.remove(() -> lines(List.of(blank))));
    locally(() -> disk.delete(path));
  }

  /** Keeps a copy for people to read, and says where. */
  Path keep(List<Entry> entries) {
    byte[] plain = EntryCodec.encode(entries);
    byte[] lines = SealedLines.seal(plain, protection);
    String label = Digests.sha256(plain, plain.length).substring(0, 8);
    Path kept = path.resolveSibling(path.getFileName() + "." + label + ".kept");
    locally(() -> disk.replace(kept, lines));
    share(copy -> copy.keep(label, lines));
    return kept;
  }

  /** Says whether the store has a journal and allowed this. */
  private boolean share(Consumer<SharedJournal> action) {
    if (shared == null || refusal != null) {
      return false;
    }
    try {
      action.accept(shared);
      return true;
    } catch (Blobs.Refused e) {
      refusal = e;
      return false;
    }
  }

  private void locally(Write write) {
    try {
      write.run();
    } catch (IOException e) {
      throw new DiagnosticException(
          "Cannot write the journal",
          path
              + ": "
              + FileErrors.reason(e)
              + ". loam changes nothing that it cannot first record.");
    }
  }
}
