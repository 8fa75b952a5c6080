package dev.loam.storage.session;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.storage.journal.Entry;
import dev.loam.storage.journal.JournalWriter;
import dev.loam.storage.journal.Shipment;
import dev.loam.storage.store.Blobs;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The journal of a running apply: the same lines, in the same order, in the folder and the store.
 */
final class LiveJournal {
  /** Where some lines end, in each of the two. */
  record Position(long local, long shared) {}

  private final Journals journals;
  private final JournalFile file;
  private final JournalWriter writer;
  private final boolean remote;
  private final @Nullable Shipment generation;
  private volatile boolean started;
  private volatile boolean refused;
  private long conclusion;
  private boolean concluded;
  private boolean closed;

  LiveJournal(
      Journals journals,
      JournalFile file,
      byte[] opening,
      @Nullable Shipment generation,
      boolean started,
      boolean remote) {
    this.journals = journals;
    this.file = file;
    this.generation = generation;
    this.started = started;
    this.remote = remote;
    try {
      writer = new JournalWriter(file.disk(), file.path(), opening);
    } catch (IOException e) {
      throw file.failure(e);
    }
  }

  private @Nullable Shipment sharing() {
    return refused ? null : generation;
  }

  boolean goesToStore() {
    return sharing() != null;
  }

  /** Whether the store has some of it. */
  boolean isShared() {
    return started && !refused;
  }

  /** Whether it would be lost with the folder, while the state lived on. */
  boolean isStranded() {
    return remote && sharing() == null;
  }

  /** The slow part of {@link #append}, which needs no turn. */
  byte[] lines(List<Entry> entries) {
    return journals.lines(entries);
  }

  /** Throws unless the outcome of one more call could be recorded. */
  void reserve() {
    if (isShared()) {
      share(Shipment::check);
    }
    file.write(writer::reserve);
  }

  /**
   * On return the lines survive the death of the process, and are on their way to the store. That
   * gets them even if the file does not.
   */
  synchronized Position append(byte[] lines) {
    long shared = 0;
    if (sharing() instanceof Shipment copy) {
      shared = copy.append(lines);
      if (started) {
        copy.flushSoon();
      }
    }
    try {
      return new Position(writer.append(lines), shared);
    } catch (IOException e) {
      throw file.failure(e);
    }
  }

  /** On return what came before the position survives a loss of power. */
  void sync(Position position) {
    file.write(() -> writer.sync(position.local()));
  }

  /** On return it survives the loss of the folder too, unless the journal is stranded. */
  void send(Position position) {
    share(copy -> {
      copy.flush(position.shared());
      started = true;
      copy.flushSoon();
    });
    journals.explainRefusal();
  }

  private void share(Consumer<Shipment> action) {
    if (sharing() instanceof Shipment copy) {
      try {
        action.accept(copy);
      } catch (Blobs.Refused e) {
        // A head that is still under way would put the journal in the store after all.
        copy.close();
        journals.refused(e);
        refused = true;
      }
    }
  }

  /** Adds the last entries wherever that can be done, and starts them on their way to the store. */
  void conclude(List<Entry> entries) {
    try {
      byte[] lines = lines(entries);
      try {
        file.write(() -> writer.sync(writer.append(lines)));
      } finally {
        if (started && sharing() instanceof Shipment copy) {
          conclusion = copy.append(lines);
          copy.flushBeside(conclusion);
        }
      }
      concluded = true;
    } catch (DiagnosticException e) {
      // The snapshot matters more. Should the process die before the journal is removed, the next
      // command reports a conflict and loses nothing.
    }
  }

  /** Waits for what {@link #conclude} sent, and says whether the store now has every entry. */
  boolean awaitConclusion() {
    try {
      share(copy -> copy.flush(conclusion));
      return concluded && isShared();
    } catch (DiagnosticException e) {
      return false;
    }
  }

  void close() {
    if (closed) {
      return;
    }
    closed = true;
    if (generation != null) {
      try {
        if (isShared()) {
          generation.flush(generation.append(new byte[0]));
        }
      } catch (DiagnosticException e) {
        // What the store lacks is results, whose attempts then stay open there.
      }
      generation.close();
    }
    try {
      writer.close();
    } catch (IOException e) {
      // Every intent was synced before its call, so an entry lost here leaves its object named.
    }
  }
}
