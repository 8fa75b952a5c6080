package dev.loam.storage.session;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Phrase;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.Log;
import dev.loam.storage.store.LockInfo;
import dev.loam.storage.store.StateStore;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes a state's lock, waiting for it as long as the user allows. */
final class Locking {
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);

  private Locking() {}

  static void acquire(
      StateStore store,
      StateUse access,
      Cancellation cancellation,
      Consumer<Diagnostic> notices,
      Log log) {
    long started = System.nanoTime();
    Duration pause = Duration.ofMillis(100);
    log.debug(() -> "locking " + store.location());
    while (attempt(store, access, notices) instanceof LockInfo holder) {
      Duration left = access.lockTimeout().minusNanos(System.nanoTime() - started);
      if (!left.isPositive() || cancellation.isRequested()) {
        throw new DiagnosticException(
            Phrase.STATE_LOCKED.toString(),
            "Another run holds %s.\n\n%s\n\nWait for it with -lock-timeout=5m.%s"
                .formatted(
                    store.location(),
                    holder.describe(),
                    store.locksOutliveProcesses() && !holder.id().isEmpty()
                        ? " If you are sure that it has ended, run \"loam force-unlock "
                            + holder.id()
                            + "\"."
                        : ""));
      }
      log.debug(() -> "waiting for the lock of " + holder.who());
      LockSupport.parkNanos(
          Math.min(
              ThreadLocalRandom.current().nextLong(pause.toNanos() / 2, pause.toNanos()),
              left.toNanos()));
      pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
    }
  }

  /** Null if the lock was taken, or else its holder. */
  private static @Nullable LockInfo attempt(
      StateStore store, StateUse access, Consumer<Diagnostic> notices) {
    LockInfo mine = LockInfo.create(access.operation(), store.location());
    LockInfo holder = store.tryLock(mine);
    Set<String> tried = new HashSet<>();
    while (holder != null
        && store.locksOutliveProcesses()
        && holder.isProvablyDead()
        && tried.add(holder.id())) {
      LockInfo dead = holder;
      holder = store.takeOver(dead, mine);
      if (holder == null) {
        notices.accept(
            Diagnostic.warning(
                "Took over a dead run's lock",
                "It was left by a run of loam on this machine that no longer exists:\n"
                    + dead.describe()));
      }
    }
    return holder;
  }
}
