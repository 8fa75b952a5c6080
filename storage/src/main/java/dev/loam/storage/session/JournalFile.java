package dev.loam.storage.session;

import static java.util.Objects.requireNonNull;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.FileErrors;
import dev.loam.storage.disk.Disk;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A journal's file in the folder. Failures are {@link DiagnosticException}s. */
record JournalFile(Disk disk, Path path) {
  interface Write {
    void run() throws IOException;
  }

  JournalFile beside(String suffix) {
    return new JournalFile(disk, path.resolveSibling(path.getFileName() + suffix));
  }

  byte @Nullable [] read() {
    try {
      return disk.read(path);
    } catch (IOException e) {
      throw JournalNotices.unreadable("The journal " + path, FileErrors.reason(e));
    }
  }

  void replace(byte[] lines) {
    write(() -> disk.replace(path, lines));
  }

  /** Durably, or a loss of power would bring back what has been settled. */
  void delete() {
    write(() -> {
      if (disk.identity(path) != null) {
        disk.delete(path);
        disk.syncFolder(requireNonNull(path.getParent()));
      }
    });
  }

  void write(Write write) {
    try {
      write.run();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  DiagnosticException failure(IOException cause) {
    return new DiagnosticException(
        "Cannot write the journal",
        path
            + ": "
            + FileErrors.reason(cause)
            + ". loam changes nothing that it cannot first record.");
  }
}
