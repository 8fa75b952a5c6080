package dev.loam.storage.store;

import org.jspecify.annotations.Nullable;

/** What lets a lock pass from one process to another, while the first may still be running. */
public interface Fence {
  @Nullable LockInfo holder();

  /** Tries whether the server honours conditional writes, and lets the journal be shared. */
  boolean works();

  /**
   * Writes the state, and says so, unless the lock has been lost. However long this process is held
   * up, it cannot overwrite what a later holder has written.
   */
  boolean write(byte[] snapshot);
}
