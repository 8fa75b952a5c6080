package dev.loam.storage.session;

import static java.util.Objects.requireNonNull;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.storage.store.Blobs;
import dev.loam.storage.store.Shelf;
import dev.loam.storage.store.StateStore;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What users are told when a store does not let loam use its journal. */
final class JournalNotices {
  private final StateStore store;
  private final JournalFile told;
  private final Consumer<Diagnostic> notices;
  private final AtomicBoolean saidUnshared = new AtomicBoolean();
  private boolean saidLeftOver;

  JournalNotices(StateStore store, JournalFile file, Consumer<Diagnostic> notices) {
    this.store = store;
    this.notices = notices;
    told = file.beside(".unshared");
  }

  String sharedName() {
    return "The journal stored beside " + store.location();
  }

  private Shelf shelf() {
    return requireNonNull(store.shelf());
  }

  private static String reason(DiagnosticException cause) {
    return cause.diagnostics().getFirst().detail();
  }

  static DiagnosticException unreadable(String which, @Nullable String reason) {
    return new DiagnosticException(
        "Cannot read the journal",
        "%s may record objects that the state lacks, and cannot be read because %s. Look through it, and move it away to go on without it."
            .formatted(which, reason));
  }

  /** The journal can be listed and not read. Only a command that merely looks may go on. */
  void hidden(Blobs.Refused cause, boolean onlyLooks) {
    Diagnostic error =
        Diagnostic.error(
            "Cannot read the journal",
            "%s is from a run that has not finished, and may record objects that the state lacks. %s\n\nAllow these credentials %s. Or have someone who may read it run \"loam plan\", and settle what that names."
                .formatted(sharedName(), reason(cause), shelf().permissions()));
    if (!onlyLooks) {
      throw new DiagnosticException(List.of(error));
    }
    notices.accept(error.asWarning());
  }

  DiagnosticException frozen(Blobs.Refused cause) {
    return new DiagnosticException(
        "Cannot update the journal",
        "%s would mislead other runs if loam went on without updating it. %s\n\nAllow these credentials %s."
            .formatted(sharedName(), reason(cause), shelf().permissions()));
  }

  /** Said once in a folder. */
  void unshared(Blobs.Refused cause) {
    if (saidUnshared.getAndSet(true) || told.read() != null) {
      return;
    }
    notices.accept(
        Diagnostic.warning(
            "The journal cannot be stored with the state",
            "%s\n\nloam keeps the journal in this folder, and stores the state as work finishes. If the folder is lost in mid-run, so is the record of the work in flight.\n\nTo keep that too, allow these credentials %s. To do without it and without this warning, set %s=local."
                .formatted(reason(cause), shelf().permissions(), StateUse.JOURNAL_VARIABLE)));
    told.replace(new byte[0]);
  }

  void leftOver(DiagnosticException cause) {
    if (!saidLeftOver) {
      saidLeftOver = true;
      notices.accept(
          Diagnostic.warning(
              "An old journal is left in the store",
              "It is beside %s, under %s, and may hold the same secrets as the state. %s\n\nThe next run that may delete it will. That takes %s."
                  .formatted(
                      store.location(), shelf().prefix(), reason(cause), shelf().permissions())));
    }
  }
}
