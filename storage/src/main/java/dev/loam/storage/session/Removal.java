package dev.loam.storage.session;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.storage.journal.SharedJournal;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Deletes, in the background, a journal that the state's label has ended. That may outlast the
 * lock, since it only deletes by name. A write could hide the next holder's journal.
 */
final class Removal {
  private final JournalNotices notices;
  private boolean allowed;
  private CompletableFuture<@Nullable DiagnosticException> outcome =
      CompletableFuture.completedFuture(null);

  Removal(JournalNotices notices) {
    this.notices = notices;
  }

  /** Credentials that may not delete must end the journal by a write, and so under the lock. */
  void prepare(SharedJournal journal) {
    allowed = journal.mayDelete();
  }

  /** Says whether it did start. */
  boolean start(SharedJournal journal) {
    if (!allowed || journal.hasLeftOvers()) {
      return false;
    }
    outcome = CompletableFuture.supplyAsync(() -> delete(journal), Thread::startVirtualThread);
    return true;
  }

  private static @Nullable DiagnosticException delete(SharedJournal journal) {
    try {
      journal.deleteAll();
      return null;
    } catch (DiagnosticException e) {
      return e;
    }
  }

  /** A failure is only a warning, since the state has all that the journal had. */
  void await() {
    if (outcome.join() instanceof DiagnosticException failure) {
      notices.leftOver(failure);
    }
  }
}
