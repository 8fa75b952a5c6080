package dev.loam.model.event;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.plan.Plan;
import dev.loam.model.state.State;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** A step of {@code loam test}. Parallel runs send theirs from several threads. */
public sealed interface TestEvent {
  /** The names of the runs, by file. */
  record Found(SequencedMap<String, List<String>> runs) implements TestEvent {}

  record FileStarted(String file) implements TestEvent {}

  record RunStarted(String file, String run) implements TestEvent {}

  /** It has the plan if it only planned, and the state if it applied. */
  record RunEnded(
      String file,
      String run,
      TestStatus status,
      List<Diagnostic> diagnostics,
      @Nullable Plan plan,
      @Nullable State state,
      Instant started,
      Duration took)
      implements TestEvent {}

  record TearingDown(String file) implements TestEvent {}

  /** Destroying the state that {@code run} was the last to change. */
  record Destroying(String file, String run) implements TestEvent {}

  /**
   * {@code left} are the objects that may still exist, which the state file {@code keptIn} tracks.
   */
  record Destroyed(
      String file,
      String run,
      List<Diagnostic> diagnostics,
      List<ObjectAddress> left,
      String keptIn)
      implements TestEvent {}

  record FileEnded(String file, TestStatus status, List<Diagnostic> diagnostics)
      implements TestEvent {}

  /** {@code runs} has the status of each run. */
  record Ended(TestStatus status, List<TestStatus> runs) implements TestEvent {
    public int count(TestStatus wanted) {
      return Collections.frequency(runs, wanted);
    }
  }
}
