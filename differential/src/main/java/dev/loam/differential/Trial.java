package dev.loam.differential;

import dev.loam.differential.compare.Aspect;
import dev.loam.differential.compare.Comparison;
import dev.loam.differential.compare.Disagreement;
import dev.loam.differential.compare.KnownDifferences;
import dev.loam.differential.history.HistoryStep;
import dev.loam.differential.history.Shrinker;
import dev.loam.differential.run.PeerAnswers;
import dev.loam.differential.run.Runner;
import dev.loam.differential.run.Runner.Extent;
import dev.loam.differential.run.StepOutcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Runs histories. Both engines start each step from the peer's state, so that a difference on
 * purpose in one step has no effect on the next.
 */
record Trial(PeerAnswers peer, Runner loam, Set<Aspect> ignored, KnownDifferences known) {
  /** The peers have races, so a difference counts only if this many more runs all show it. */
  private static final int CONFIRMATIONS = 8;

  /** The last step of the history has the differences. */
  record Finding(List<HistoryStep> history, Comparison comparison, List<Disagreement> differences) {
    String kind() {
      return differences.getFirst().kind();
    }
  }

  /** Adds a line to {@code notes} for each step, and for each thing that is counted apart. */
  Optional<Finding> run(List<HistoryStep> history, List<String> notes) {
    String state = "";
    for (int index = 0; index < history.size(); index++) {
      Comparison comparison = compare(history.get(index), state, Extent.WITH_GRAPH);
      StepOutcome theirs = comparison.peer();
      notes.add(
          comparison.peerCrashed()
              ? "steps on which the peer crashes"
              : theirs.shown().isEmpty()
                  ? "steps whose plan fails"
                  : theirs.apply().status() != 0 ? "steps whose apply fails" : "steps that apply");
      comparison.differences().stream()
          .flatMap(difference -> known.explain(comparison, difference).stream())
          .distinct()
          .forEach(reason -> notes.add("steps that differ on purpose: " + reason));
      List<Disagreement> differences = unexplained(comparison);
      if (!differences.isEmpty()) {
        differences = confirmed(comparison, differences, Extent.WITH_GRAPH);
        if (!differences.isEmpty()) {
          return Optional.of(new Finding(history.subList(0, index + 1), comparison, differences));
        }
        notes.add("steps on which the peer disagrees with itself");
      }
      state = comparison.peerCrashed() ? state : theirs.state();
    }
    return Optional.empty();
  }

  Finding shrink(Finding finding) {
    Aspect aspect = finding.differences().getFirst().topic().aspect();
    Extent extent =
        aspect == Aspect.ORDER
            ? Extent.WITH_GRAPH
            : aspect.needsApply() ? Extent.PLAN_AND_APPLY : Extent.PLAN;
    AtomicReference<Finding> smallest = new AtomicReference<>(finding);
    boolean wasValid = isValid(finding.history().getLast());
    Shrinker.shrink(
        finding.history(),
        candidate -> {
          // Many cuts leave a dangling reference, which loam finds much sooner than the peer.
          if (wasValid && !isValid(candidate.getLast())) {
            return false;
          }
          String state = "";
          for (HistoryStep step : candidate.subList(0, candidate.size() - 1)) {
            state = peer.get(step, state, Extent.STATE_ONLY).state();
          }
          Comparison comparison = compare(candidate.getLast(), state, extent);
          Finding smaller = new Finding(candidate, comparison, unexplained(comparison));
          boolean alike =
              !smaller.differences().isEmpty()
                  && smaller.kind().equals(finding.kind())
                  && sameErrors(comparison, finding.comparison());
          if (alike) {
            smallest.set(smaller);
          }
          return alike;
        });
    Finding found = smallest.get();
    return confirmed(found.comparison(), found.differences(), extent).isEmpty() ? finding : found;
  }

  private boolean isValid(HistoryStep step) {
    return loam.run(step, "", Extent.VALIDATE).plan().status() == 0;
  }

  /** Keeps a plan that fails on one side from shrinking into one that fails for another reason. */
  private static boolean sameErrors(Comparison one, Comparison other) {
    return one.peer().shown().isEmpty() == one.loam().shown().isEmpty()
        || summaries(other).containsAll(summaries(one));
  }

  private static List<String> summaries(Comparison comparison) {
    List<String> errors = new ArrayList<>(Comparison.errors(comparison.peer()));
    errors.addAll(Comparison.errors(comparison.loam()));
    return errors.stream().map(error -> error.split(":")[0]).toList();
  }

  private Comparison compare(HistoryStep step, String state, Extent extent) {
    StepOutcome ours =
        loam.run(step, state, extent == Extent.WITH_GRAPH ? Extent.PLAN_AND_APPLY : extent);
    return new Comparison(step, state, peer.get(step, state, extent), ours);
  }

  private List<Disagreement> unexplained(Comparison comparison) {
    return comparison.differences().stream()
        .filter(
            difference -> !comparison.peerCrashed() || difference.topic().aspect() == Aspect.CRASH)
        .filter(difference -> !ignored.contains(difference.topic().aspect()))
        .filter(difference -> known.explain(comparison, difference).isEmpty())
        .toList();
  }

  private List<Disagreement> confirmed(Comparison first, List<Disagreement> found, Extent extent) {
    List<Disagreement> left = new ArrayList<>(found);
    for (int run = 0; run < CONFIRMATIONS && !left.isEmpty(); run++) {
      boolean applies =
          left.stream().anyMatch(difference -> difference.topic().aspect().needsApply());
      StepOutcome again =
          peer.peer().run(first.step(), first.before(), applies ? extent : Extent.PLAN);
      List<Disagreement.Topic> topics =
          unexplained(new Comparison(first.step(), first.before(), again, first.loam())).stream()
              .map(Disagreement::topic)
              .toList();
      left.removeIf(difference -> !topics.contains(difference.topic()));
    }
    return left;
  }
}
