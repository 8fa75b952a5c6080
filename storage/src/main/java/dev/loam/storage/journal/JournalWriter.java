package dev.loam.storage.journal;

import dev.loam.storage.disk.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/** Appends to a journal from many threads, with one sync for all the entries that wait for it. */
public final class JournalWriter implements Closeable {
  /**
   * Room claimed ahead, so that on a full disk the operations in flight can still record their
   * results.
   */
  private static final int RESERVE = 256 * 1024;

  private static final long FAILED = -1;

  private final Disk.File file;
  private final ReentrantLock turns = new ReentrantLock();
  private final Condition syncEnded = turns.newCondition();
  private long end;
  private long claimed;
  private long synced;
  private boolean syncing;

  /** Replaces the journal, all at once, by one with these lines. */
  public JournalWriter(Disk disk, Path path, byte[] opening) throws IOException {
    disk.replace(path, opening);
    end = opening.length;
    claimed = end;
    synced = end;
    file = disk.open(path);
  }

  /** On return the lines survive the death of the process. It says where they end. */
  public synchronized long append(byte[] lines) throws IOException {
    file.write(end, lines);
    end += lines.length;
    return end;
  }

  /** Claims the room for a result. */
  public synchronized void reserve() throws IOException {
    if (claimed - end < RESERVE) {
      claimed = Math.max(claimed, end);
      file.write(claimed, new byte[2 * RESERVE]);
      claimed += 2 * RESERVE;
    }
  }

  private synchronized long end() {
    return end;
  }

  /** On return the lines up to this position survive a loss of power. */
  public void sync(long position) throws IOException {
    if (!mustLead(position)) {
      return;
    }
    long reached = FAILED;
    try {
      long written = end();
      file.sync();
      reached = written;
    } finally {
      handOver(reached);
    }
  }

  /** Waits for the sync under way, and says whether it falls to the caller to make another. */
  private boolean mustLead(long position) throws IOException {
    turns.lock();
    try {
      while (syncing && synced < position) {
        syncEnded.awaitUninterruptibly();
      }
      // The system may drop what it failed to write, and report the next sync as a success.
      if (synced == FAILED) {
        throw new IOException("an earlier write to it failed");
      }
      syncing |= synced < position;
      return synced < position;
    } finally {
      turns.unlock();
    }
  }

  private void handOver(long reached) {
    turns.lock();
    try {
      synced = reached;
      syncing = false;
      syncEnded.signalAll();
    } finally {
      turns.unlock();
    }
  }

  @Override
  public void close() throws IOException {
    try (file) {
      file.sync();
    }
  }
}
