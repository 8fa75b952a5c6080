package dev.loam.run.work;

import dev.loam.engine.order.Portion;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.event.ApplyAccount;
import dev.loam.model.state.OutputValue;
import dev.loam.run.manifest.RootDescription;
import dev.loam.run.root.PlanOptions;
import dev.loam.run.root.RetryOptions;
import dev.loam.run.root.StateStamp;
import dev.loam.values.NameMap;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Does the work on single roots, for whatever decides their order. Many threads call it at once.
 */
public interface RootRunner {
  /**
   * Asks for one root's plan.
   *
   * @param links those that are known to lead from this root
   * @param planned the upstream roots that were planned
   * @param stored the others whose outputs its variables take, or that have more to hide than their
   *     states say
   */
  record PlanJob(
      RootDescription root,
      PlanOptions options,
      List<RootLink> links,
      List<RootView> planned,
      List<RootView> stored,
      Set<String> createdFirst) {}

  /** There is no plan if planning failed before anything was planned. */
  record PlanResult(@Nullable RootPlan plan, List<StateRead> reads, List<Diagnostic> diagnostics) {
    public boolean failed() {
      return plan == null || diagnostics.stream().anyMatch(Diagnostic::isError);
    }
  }

  /**
   * How far a plan has been applied.
   *
   * @param stamp the state that this left
   */
  record Headway(StateStamp stamp, boolean begun, Set<String> done) {
    public static Headway none(RootPlan plan) {
      return new Headway(StateStamp.of(plan.saved()), false, Set.of());
    }
  }

  /**
   * Asks for one pass of a root's plan.
   *
   * @param pressed whether an upstream deletion cannot wait for those that this root would keep
   * @param disturbed the links to roots that may delete or update what this one uses
   * @param unawaited by their addresses, the changing roots that an open link must not lead to
   */
  record PassJob(
      RootPlan plan,
      Portion.Stage stage,
      Portion.Kept kept,
      boolean pressed,
      Headway headway,
      List<RootLink> disturbed,
      List<RootView> planned,
      List<RootView> stored,
      Map<String, String> unawaited,
      RetryOptions retry) {}

  /** {@code finished} says that nothing is left for another pass. */
  record PassResult(
      boolean succeeded,
      boolean finished,
      Headway headway,
      ApplyAccount account,
      NameMap<OutputValue> outputs,
      Duration avoidableWaits) {}

  record Stored(RootView view, StateStamp stamp, boolean empty) {}

  /** Locks the root only while it is planned. */
  PlanResult plan(PlanJob job);

  /**
   * Reads the state without a lock. What comes from the sensitive outputs of {@code upstreams} is
   * hidden.
   */
  Stored read(RootDescription root, List<RootView> upstreams);

  /**
   * Locks the root for its passes, unless its state has moved on, or one of {@code reads} has. It
   * reports why, and says whether it succeeded.
   */
  boolean hold(RootPlan plan, Headway headway, List<StateRead> reads);

  /** The root must be held. */
  PassResult apply(PassJob job);

  /** Says whether the lock, if it was taken, is released. */
  boolean release(String root);
}
