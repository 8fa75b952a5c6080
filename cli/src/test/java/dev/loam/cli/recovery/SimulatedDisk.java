package dev.loam.cli.recovery;

import dev.loam.storage.disk.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** A disk in memory that knows what was synced, and so what a crash at this moment could leave. */
final class SimulatedDisk implements Disk {
  private static final int SECTOR = 512;

  /** What is left of the writes and folder entries that were not synced. */
  interface Fate {
    Fate PROCESS_KILLED = () -> true;
    Fate POWER_LOST = () -> false;

    boolean survives();

    static Fate torn(long seed) {
      return new Random(seed * 0x9e3779b97f4a7c15L)::nextBoolean;
    }
  }

  private static final class Inode {
    byte[] content = new byte[0];
    byte[] synced = content;

    /** The size and each sector are old or new, whatever became of the others. */
    Inode after(Fate fate) {
      Inode left = new Inode();
      left.content = Arrays.copyOf(synced, fate.survives() ? content.length : synced.length);
      int common = Math.min(left.content.length, content.length);
      for (int at = 0; at < common; at += SECTOR) {
        if (fate.survives()) {
          System.arraycopy(content, at, left.content, at, Math.min(SECTOR, common - at));
        }
      }
      // Half a megabyte of zeros at the end says no more than a few, and is slow to read.
      int zeros = left.content.length - 24 * SECTOR;
      if (zeros > 0
          && Arrays.equals(
              left.content, 24 * SECTOR, left.content.length, new byte[zeros], 0, zeros)) {
        left.content = Arrays.copyOf(left.content, 24 * SECTOR);
      }
      left.synced = left.content;
      return left;
    }
  }

  private final Map<Path, Inode> entries = new TreeMap<>();
  private final Map<Path, Inode> syncedEntries = new TreeMap<>();

  /** Called before each change. */
  Runnable observer = () -> {};

  /** How many more times a file may grow. */
  int room = Integer.MAX_VALUE;

  synchronized SimulatedDisk after(Fate fate) {
    SimulatedDisk left = new SimulatedDisk();
    Set<Path> names = new TreeSet<>(entries.keySet());
    names.addAll(syncedEntries.keySet());
    for (Path name : names) {
      Inode inode = (fate.survives() ? entries : syncedEntries).get(name);
      if (inode != null) {
        left.entries.put(name, inode.after(fate));
      }
    }
    left.syncedEntries.putAll(left.entries);
    return left;
  }

  synchronized void change(Runnable action) {
    observer.run();
    action.run();
  }

  @Override
  public File open(Path path) {
    change(() -> entries.putIfAbsent(path, new Inode()));
    Inode inode = (Inode) identity(path);
    return new File() {
      @Override
      public byte[] read() {
        return inode.content.clone();
      }

      @Override
      public void write(long position, byte[] bytes) throws IOException {
        synchronized (SimulatedDisk.this) {
          int start = (int) position;
          int spare = inode.content.length - start;
          boolean full = bytes.length > spare && room-- <= 0;
          int length = full ? Math.max(spare, 0) : bytes.length;
          change(() -> {
            inode.content =
                Arrays.copyOf(inode.content, Math.max(inode.content.length, start + length));
            System.arraycopy(bytes, 0, inode.content, start, length);
          });
          if (full) {
            throw new IOException("No space left on device");
          }
        }
      }

      @Override
      public void truncate(long size) {
        change(() ->
            inode.content =
                Arrays.copyOf(inode.content, (int) Math.min(size, inode.content.length)));
      }

      @Override
      public void sync() {
        change(() -> inode.synced = inode.content);
      }

      @Override
      public boolean tryLock() {
        return true;
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public synchronized byte[] read(Path path) {
    return entries.containsKey(path) ? entries.get(path).content.clone() : null;
  }

  @Override
  public synchronized Object identity(Path path) {
    return entries.get(path);
  }

  @Override
  public void rename(Path from, Path to) {
    change(() -> entries.put(to, entries.remove(from)));
  }

  @Override
  public void delete(Path path) {
    change(() -> entries.remove(path));
  }

  @Override
  public void syncFolder(Path folder) {
    change(() -> {
      syncedEntries.clear();
      syncedEntries.putAll(entries);
    });
  }
}
