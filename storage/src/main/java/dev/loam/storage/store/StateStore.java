package dev.loam.storage.store;

import dev.loam.model.state.Intent;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One workspace's stored state, with its lock. Failures are {@link DiagnosticException}s, thrown
 * after any retries.
 */
public interface StateStore extends AutoCloseable {
  /** Where the state is, for messages. It holds no credential. */
  String location();

  /**
   * How everything stored for this state is encrypted. Reads and writes here are of stored bytes.
   */
  Protection protection();

  /** The local file that holds this state's journal. */
  Path journal();

  /**
   * Takes the lock and returns null, or returns who holds it. A store without locks always returns
   * null.
   */
  @Nullable LockInfo tryLock(LockInfo mine);

  /**
   * As {@link #tryLock}, in the place of a holder that is dead. It takes nothing from any other
   * holder, whenever that one came.
   */
  default @Nullable LockInfo takeOver(LockInfo dead, LockInfo mine) {
    return Turnstile.takeOver(this, dead, mine);
  }

  /** Whether the state outlasts the folder that holds {@link #journal}. */
  default boolean isRemote() {
    return false;
  }

  /** Where the journal travels with the state, if the store has such a place. */
  default @Nullable Shelf shelf() {
    return null;
  }

  /** Whether {@link #tryLock} keeps others out. */
  default boolean hasLock() {
    return true;
  }

  /** Asks the store whether the lock that was taken here is still held. True if it cannot tell. */
  default boolean isStillLocked() {
    return true;
  }

  /** Null unless the store can shut out a holder of its lock that may still be alive. */
  default @Nullable Fence fence() {
    return null;
  }

  /** Comes once a call is in the journal, and just before it is made. Throws to prevent it. */
  default void beforeCall(Intent call) {}

  /** Runs {@code exit} at a moment when no snapshot is half written. */
  default void betweenWrites(Runnable exit) {
    exit.run();
  }

  /** Whether a lock stays when its holder dies. */
  default boolean locksOutliveProcesses() {
    return true;
  }

  /** Removes someone else's lock, if it has this id. */
  void forceUnlock(String id);

  /** Null if nothing was ever stored. */
  byte @Nullable [] read();

  /** Leaves either the old snapshot or the new one, whatever happens. */
  void write(byte[] snapshot);

  /** Whether a snapshot can have a label, which is stored and replaced in one step with it. */
  default boolean takesLabels() {
    return false;
  }

  /** Writes with a label, unless that is empty. Only a store that takes labels is given one. */
  default void write(byte[] snapshot, String label) {
    write(snapshot);
  }

  /** Of the snapshot that was last read. Empty if it has none. */
  default String label() {
    return "";
  }

  /** Whether a save must write even an unchanged state, because it goes to another place. */
  default boolean writesElsewhere() {
    return false;
  }

  /** Where an earlier snapshot that holds resources is kept, if there is one. */
  default @Nullable String usableBackup() {
    return null;
  }

  /** Says that {@link #close} is likely to come next. It may run beside other calls. */
  default void prepareToClose() {}

  /** Releases the lock, if this store took it. */
  @Override
  void close();
}
