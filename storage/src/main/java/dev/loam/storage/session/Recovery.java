package dev.loam.storage.session;

import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.FileErrors;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.state.Edit;
import dev.loam.model.state.Snapshot;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import dev.loam.storage.disk.Disk;
import dev.loam.storage.format.FormatException;
import dev.loam.storage.format.ObjectJson;
import dev.loam.storage.format.StateReader;
import dev.loam.storage.format.StateWriter;
import dev.loam.storage.journal.Entry;
import dev.loam.storage.journal.EntryCodec;
import dev.loam.storage.journal.Progress;
import dev.loam.storage.store.StateStore;
import dev.loam.values.ValuePath;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The stored state together with what its journal adds.
 *
 * @param stored the snapshot as it is stored; absent if there is none
 * @param recovered the state with the journal's edits, if it has any that fit
 * @param conflicting whether the journal has edits for a state that has changed since
 */
record Recovery(
    byte @Nullable [] bytes,
    @Nullable Snapshot stored,
    Progress progress,
    @Nullable State recovered,
    boolean conflicting) {
  static Recovery read(StateStore store, Disk disk) {
    Progress progress = readJournal(store.journal(), disk);
    byte[] bytes = store.read();
    Snapshot stored = parse(store, bytes, progress);
    if (!progress.hasEdits()) {
      return new Recovery(bytes, stored, progress, null, false);
    }
    // A store may lay the JSON out in its own way.
    boolean fits =
        progress.fits(digest(bytes))
            || (stored != null && progress.fits(digest(StateWriter.write(stored))));
    return new Recovery(
        bytes,
        stored,
        progress,
        fits ? progress.appliedTo(stored == null ? State.EMPTY : stored.state()) : null,
        !fits);
  }

  static String digest(byte @Nullable [] snapshot) {
    try {
      return snapshot == null || snapshot.length == 0
          ? ""
          : HexFormat.of()
              .formatHex(java.security.MessageDigest.getInstance("SHA-256").digest(snapshot));
    } catch (java.security.NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }

  private static Progress readJournal(Path path, Disk disk) {
    Progress progress = new Progress();
    try {
      if (disk.read(path) instanceof byte[] journal) {
        EntryCodec.decode(journal).forEach(progress::add);
      }
      return progress;
    } catch (IOException | FormatException e) {
      throw new DiagnosticException(
          "Cannot read the journal",
          "%s may record objects that the state lacks, and cannot be read because %s. Look through it, and move it away to go on without it."
              .formatted(
                  path,
                  e instanceof IOException failure ? FileErrors.reason(failure) : e.getMessage()));
    }
  }

  private static @Nullable Snapshot parse(
      StateStore store, byte @Nullable [] bytes, Progress progress) {
    if (bytes == null) {
      return null;
    }
    String problem;
    if (bytes.length == 0) {
      if (progress.fits("") || store.usableBackup() == null) {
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
    return recovered != null ? recovered : stored == null ? State.EMPTY : stored.state();
  }

  /**
   * What may exist without being in the state. After a conflict, that includes the creates that did
   * finish.
   */
  List<Entry.Intended> unfinished() {
    return Stream.concat(
            (conflicting ? progress.missingFrom(state()) : List.<Entry.Intended>of()).stream(),
            progress.unfinished(state()).stream())
        .toList();
  }

  Diagnostic describeConflict(Path keptAt) {
    Map<ObjectAddress, StoredObject> objects = state().objects();
    String lines =
        progress.edits().stream()
            .filter(edit ->
                edit.address().name().isManaged()
                    && !Objects.equals(edit.object(), objects.get(edit.address())))
            .sorted(Comparator.comparing(Edit::address))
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
            + " how the two combine. The journal is kept as "
            + keptAt
            + ", with all attributes. "
            + (lines.isEmpty()
                ? "It agrees with the state."
                : "Unlike the state, it says:" + lines));
  }

  private static String idOf(StoredObject object) {
    String id =
        object.sensitivePaths().contains(ValuePath.ROOT.attribute("id"))
            ? null
            : ObjectJson.idOf(object);
    return id == null ? "" : ", with id " + Literals.quote(id);
  }
}
