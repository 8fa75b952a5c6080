package dev.loam.storage.journal;

import static java.util.Objects.requireNonNull;

import dev.loam.storage.disk.Disk;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;

/** Appends to a journal from many threads, with one sync for all the entries that wait for it. */
public final class JournalWriter implements java.io.Closeable {
  /**
   * Room claimed ahead, so that on a full disk the operations in flight can still record their
   * results.
   */
  private static final int RESERVE = 256 * 1024;

  private final Disk.File file;
  private final ReentrantLock syncing = new ReentrantLock();
  private volatile long end;
  private long claimed;
  private long synced;
  private boolean syncFailed;

  /** Replaces the journal, all at once, by one with these entries. */
  public static int rewrite(Disk disk, Path path, List<Entry> entries) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    entries.forEach(entry -> bytes.writeBytes(EntryCodec.encode(entry)));
    disk.replace(path, bytes.toByteArray());
    return bytes.size();
  }

  /** Adds an entry durably to the journal of a run that has ended. */
  public static void extend(Disk disk, Path path, Entry entry) throws IOException {
    List<Entry> entries = new ArrayList<>(EntryCodec.decode(requireNonNull(disk.read(path))));
    entries.add(entry);
    rewrite(disk, path, entries);
  }

  public JournalWriter(Disk disk, Path path, List<Entry> first) throws IOException {
    end = rewrite(disk, path, first);
    claimed = end;
    synced = end;
    file = disk.open(path);
  }

  /** On return the entry survives the death of the process. It says where the entry ends. */
  public long append(Entry entry) throws IOException {
    return append(EntryCodec.encode(entry), entry instanceof Entry.Intended);
  }

  private synchronized long append(byte[] line, boolean needsReserve) throws IOException {
    if (needsReserve && claimed - end < RESERVE) {
      claimed = Math.max(claimed, end);
      file.write(claimed, new byte[2 * RESERVE]);
      claimed += 2 * RESERVE;
    }
    file.write(end, line);
    end += line.length;
    return end;
  }

  /** On return the entry, and all before it, survive a loss of power. */
  public void appendDurably(Entry entry) throws IOException {
    long position = append(entry);
    syncing.lock();
    try {
      // The system may drop what it failed to write, and report the next sync as a success.
      if (syncFailed) {
        throw new IOException("an earlier write to it failed");
      }
      if (synced < position) {
        long written = end;
        syncFailed = true;
        file.sync();
        syncFailed = false;
        synced = written;
      }
    } finally {
      syncing.unlock();
    }
  }

  @Override
  public void close() throws IOException {
    try (file) {
      file.sync();
    }
  }
}
