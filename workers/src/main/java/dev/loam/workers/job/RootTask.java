package dev.loam.workers.job;

import dev.loam.run.manifest.RootDescription;
import dev.loam.run.project.BackendChoice;
import dev.loam.run.work.RootPlan;
import dev.loam.run.work.RootRunner;
import dev.loam.run.work.RootView;
import dev.loam.run.work.StateRead;
import dev.loam.storage.format.SavedPlan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a worker is asked to do with one root. */
public sealed interface RootTask {
  RootDescription root();

  record MakePlan(RootRunner.PlanJob job) implements RootTask {
    @Override
    public RootDescription root() {
      return job.root();
    }
  }

  record ReadState(RootDescription root, List<RootView> upstreams) implements RootTask {}

  /** The answer is a {@link Grip}. */
  record Hold(RootPlan plan, List<StateRead> reads) implements RootTask {
    @Override
    public RootDescription root() {
      return plan.root();
    }
  }

  enum Grip {
    REFUSED,
    /** The lock stays with the worker that took it, which must therefore make every pass. */
    BOUND,
    /** Any worker can take the lock over. */
    LOOSE
  }

  /**
   * One pass of a root's plan.
   *
   * @param calls how the names of the store's notes on this pass start
   * @param turn greater than that of every earlier try at this root's lock
   * @param lost the worker that held the lock, or was making this pass, if it has fallen silent
   */
  record MakePass(RootRunner.PassJob job, String calls, int turn, @Nullable String lost)
      implements RootTask {
    @Override
    public RootDescription root() {
      return job.plan().root();
    }
  }

  /** Without a {@code backend}, it is the configured one. */
  record Release(RootDescription root, @Nullable BackendChoice backend) implements RootTask {}

  record Seal(RootDescription root, SavedPlan plan) implements RootTask {}

  @SuppressWarnings("ArrayRecordComponent")
  record Unseal(RootDescription root, byte[] sealed, String path) implements RootTask {}
}
