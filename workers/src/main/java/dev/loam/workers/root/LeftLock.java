package dev.loam.workers.root;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.run.project.ProjectOptions;
import dev.loam.run.project.StateAccess;
import dev.loam.run.project.States;
import dev.loam.run.project.Workspaces;
import dev.loam.run.work.EstateSite;
import dev.loam.run.work.RootSite;
import dev.loam.storage.store.Fence;
import dev.loam.storage.store.LockInfo;
import dev.loam.storage.store.StateStore;
import dev.loam.workers.job.RootTask;
import java.time.Duration;

/** A lock that some other job of this run has left. */
final class LeftLock {
  private LeftLock() {}

  /** Throws if it cannot be sure that the holder is shut out. */
  static void free(EstateSite site, RootTask.Release task, GuardedStore.Terms terms) {
    try (RootSite open = site.open(task.root())) {
      StateAccess states = open.project().state();
      try (StateStore state =
          states
              .backend(task.backend() == null ? states.choice() : task.backend())
              .open(Workspaces.selected(open))) {
        if (!state.hasLock() || !state.locksOutliveProcesses()) {
          return;
        }
        LockInfo holder = state.fence() instanceof Fence fence ? fence.holder() : null;
        if (state.fence() != null && GuardedStore.turnOf(holder, terms.run()) < 0) {
          return;
        }
        if (holder == null
            || !new GuardedStore(
                    state,
                    States.access(open, new ProjectOptions.Locking(true, Duration.ZERO), "", true),
                    terms)
                .isLoose()) {
          throw new DiagnosticException(
              "The root " + task.root().name() + " may still be locked",
              "Its worker was lost, and may be alive. Once you are sure that it has ended, a plan"
                  + " shows any lock on "
                  + state.location()
                  + ", and \"loam force-unlock\" frees it.");
        }
        terms.awaitHeartbeat();
        state.forceUnlock(holder.id());
      }
    }
  }
}
