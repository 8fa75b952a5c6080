package dev.loam.workers.root;

import static java.util.Objects.requireNonNull;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.state.Intent;
import dev.loam.storage.session.StateUse;
import dev.loam.storage.store.Blobs;
import dev.loam.storage.store.Fence;
import dev.loam.storage.store.LockInfo;
import dev.loam.storage.store.Protection;
import dev.loam.storage.store.Shelf;
import dev.loam.storage.store.StateStore;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A state as a worker uses it: nothing is started without the heartbeat and the lock, and nothing
 * written without the lock.
 */
final class GuardedStore implements StateStore {
  /** How a job comes by the lock, and what it does with it. */
  interface Terms {
    String run();

    /**
     * 0 for a lock that must be free, and otherwise greater than the turn that it is taken from.
     */
    int turn();

    /** Whether closing leaves the lock for the next turn. */
    boolean leaves();

    void awaitHeartbeat();

    void beforeCall(Intent call);
  }

  private final StateStore store;
  private final StateUse access;
  private final Terms terms;
  private @Nullable Boolean loose;

  GuardedStore(StateStore store, StateUse access, Terms terms) {
    this.store = store;
    this.access = access;
    this.terms = terms;
  }

  /** Whether another worker could go on from here, and shut this one out. */
  synchronized boolean isLoose() {
    if (loose == null) {
      loose =
          access.lock()
              && access.sharesJournal()
              && store.fence() instanceof Fence fence
              && fence.works();
    }
    return loose;
  }

  /** The turn in which this run took the lock, or -1 if it is not this run's. */
  static int turnOf(@Nullable LockInfo holder, String run) {
    Matcher parts =
        Pattern.compile("loam " + run + ", turn (\\d{1,9})")
            .matcher(holder == null ? "" : holder.info());
    return parts.matches() ? Integer.parseInt(parts.group(1)) : -1;
  }

  @Override
  public @Nullable LockInfo tryLock(LockInfo asked) {
    terms.awaitHeartbeat();
    // The lock is the run's, so the death of one process must not free it for others.
    LockInfo mine =
        store.fence() == null
            ? asked
            : new LockInfo(
                asked.id(),
                asked.operation(),
                "loam " + terms.run() + ", turn " + terms.turn(),
                asked.who(),
                asked.version(),
                asked.created(),
                asked.path());
    // The system frees a local state's lock only when its holder is dead.
    if (terms.turn() == 0 || !store.isRemote()) {
      return store.tryLock(mine);
    }
    if (!isLoose()) {
      throw cannotTakeOver();
    }
    LockInfo holder = requireNonNull(store.fence()).holder();
    int turn = turnOf(holder, terms.run());
    if (turn < 0 || turn >= terms.turn()) {
      throw lost();
    }
    return store.takeOver(requireNonNull(holder), mine);
  }

  static DiagnosticException cannotTakeOver() {
    return new DiagnosticException(
        "Cannot take over this root's lock",
        "Its worker may be alive, and nothing would shut it out. That takes a locked state in S3,"
            + " with conditional writes and a shared journal, or a local state.");
  }

  private DiagnosticException lost() {
    return new DiagnosticException(
        "The lock has been lost",
        "This worker no longer holds the lock on "
            + location()
            + ", so it starts and writes nothing more.");
  }

  private void requireLock() {
    if (access.lock() && !store.isStillLocked()) {
      throw lost();
    }
  }

  /**
   * The call is on record before the lock is looked at, so whoever takes the lock afterwards knows
   * of it.
   */
  @Override
  public void beforeCall(Intent call) {
    terms.beforeCall(call);
    terms.awaitHeartbeat();
    requireLock();
  }

  @Override
  public void write(byte[] snapshot) {
    if (!isLoose()) {
      requireLock();
      store.write(snapshot);
    } else if (!requireNonNull(store.fence()).write(snapshot)) {
      throw lost();
    }
  }

  /** After a labelled state the journal is deleted without the lock, which no worker may do. */
  @Override
  public boolean takesLabels() {
    return false;
  }

  @Override
  public String label() {
    return store.label();
  }

  @Override
  public @Nullable Shelf shelf() {
    if (!(store.shelf() instanceof Shelf shelf)) {
      return null;
    }
    Blobs blobs = shelf.blobs();
    return new Shelf(
        new Blobs() {
          @Override
          public byte @Nullable [] get(String name) {
            return blobs.get(name);
          }

          @Override
          public List<String> list(String prefix) {
            return blobs.list(prefix);
          }

          @Override
          public String permissions(String prefix) {
            return blobs.permissions(prefix);
          }

          @Override
          public void put(String name, byte[] content) {
            requireLock();
            blobs.put(name, content);
          }

          @Override
          public void overwrite(String name, byte[] content) {
            requireLock();
            blobs.overwrite(name, content);
          }

          @Override
          public void delete(String name) {
            requireLock();
            blobs.delete(name);
          }

          @Override
          public void deleteAll(List<String> names) {
            requireLock();
            blobs.deleteAll(names);
          }
        },
        shelf.prefix(),
        shelf.largest());
  }

  @Override
  public void close() {
    if (!(terms.leaves() && store.fence() != null)) {
      store.close();
    }
  }

  @Override
  public @Nullable LockInfo takeOver(LockInfo dead, LockInfo mine) {
    return store.takeOver(dead, mine);
  }

  @Override
  public String location() {
    return store.location();
  }

  @Override
  public Protection protection() {
    return store.protection();
  }

  @Override
  public Path journal() {
    return store.journal();
  }

  @Override
  public boolean isRemote() {
    return store.isRemote();
  }

  @Override
  public boolean hasLock() {
    return store.hasLock();
  }

  @Override
  public void betweenWrites(Runnable exit) {
    store.betweenWrites(exit);
  }

  @Override
  public boolean locksOutliveProcesses() {
    return store.locksOutliveProcesses();
  }

  @Override
  public void forceUnlock(String id) {
    store.forceUnlock(id);
  }

  @Override
  public byte @Nullable [] read() {
    return store.read();
  }

  @Override
  public boolean writesElsewhere() {
    return store.writesElsewhere();
  }

  @Override
  public @Nullable String usableBackup() {
    return store.usableBackup();
  }
}
