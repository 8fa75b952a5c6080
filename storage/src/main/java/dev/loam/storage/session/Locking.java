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
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Takes a state's lock, waiting for it as long as the user allows. */
final class Locking {
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);

  private Locking() {}

  static void acquire(
      StateStore store,
      Access access,
      Cancellation cancellation,
      Consumer<Diagnostic> notices,
      Log log) {
    long started = System.nanoTime();
    Duration pause = Duration.ofMillis(100);
    String broken = null;
    log.debug(() -> "locking " + store.location());
    while (store.tryLock(LockInfo.create(access.operation(), store.location()))
        instanceof LockInfo holder) {
      if (store.locksOutliveProcesses() && holder.isProvablyDead() && !holder.id().equals(broken)) {
        broken = holder.id();
        try {
          store.forceUnlock(holder.id());
        } catch (DiagnosticException e) {
          // Another run may have been quicker. The next try tells.
          log.debug(e::getMessage);
          continue;
        }
        notices.accept(
            Diagnostic.warning(
                "Took over a dead run's lock",
                "It was left by a run of loam on this machine that no longer exists:\n"
                    + holder.describe()));
        continue;
      }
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
}
