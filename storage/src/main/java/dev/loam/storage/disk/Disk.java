package dev.loam.storage.disk;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Files that only their owner may read. Nothing is durable until it has been synced. */
public interface Disk {
  /** An open file. */
  interface File extends Closeable {
    byte[] read() throws IOException;

    void write(long position, byte[] bytes) throws IOException;

    void truncate(long size) throws IOException;

    void sync() throws IOException;

    /** Takes the POSIX record lock on the whole file, which lasts until it is closed. */
    boolean tryLock() throws IOException;
  }

  /** Creates the file and its folders if they are missing. */
  File open(Path path) throws IOException;

  /**
   * The content, or null if there is no such file. Never use this on a file that this process has
   * locked: that would unlock it.
   */
  byte @Nullable [] read(Path path) throws IOException;

  /** What tells this file from a later one of the same name, or null if there is none. */
  @Nullable Object identity(Path path) throws IOException;

  void rename(Path from, Path to) throws IOException;

  void delete(Path path) throws IOException;

  /** Makes the creations, renamings and deletions in a folder durable. */
  void syncFolder(Path folder) throws IOException;

  /** Gives the file this content durably and all at once. */
  default void replace(Path path, byte[] content) throws IOException {
    Path draft = path.resolveSibling(path.getFileName() + ".draft");
    try (File file = open(draft)) {
      file.write(0, content);
      file.truncate(content.length);
      file.sync();
    } catch (IOException e) {
      delete(draft);
      throw e;
    }
    rename(draft, path);
    syncFolder(requireNonNull(path.getParent()));
  }
}
