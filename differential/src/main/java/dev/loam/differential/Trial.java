package dev.loam.differential;

import dev.loam.differential.compare.Aspect;
import dev.loam.differential.compare.Comparison;
import dev.loam.differential.compare.Difference;
import dev.loam.differential.compare.OnPurpose;
import dev.loam.differential.history.Shrinker;
import dev.loam.differential.history.Step;
import dev.loam.differential.run.Answers;
import dev.loam.differential.run.Outcome;
import dev.loam.differential.run.Runner;
import dev.loam.differential.run.Runner.Extent;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Runs histories. Both engines start each step from the peer's state, so that a difference on
 * purpose in one step has no effect on the next.
 */
record Trial(Answers peer, Runner loam, Set<Aspect> ignored) {
  /** The peers have races, so a difference counts only if this many more runs all show it. */
  private static final int CONFIRMATIONS = 8;

  /** The last step of the history has the differences. */
  record Finding(List<Step> history, Comparison comparison, List<Difference> differences) {
    String kind() {
      return differences.getFirst().kind();
    }
  }

  /** Adds a line to {@code notes} for each step, and for each thing that is counted apart. */
  Optional<Finding> run(List<Step> history, List<String> notes) {
    String state = "";
    for (int index = 0; index < history.size(); index++) {
      Comparison comparison = compare(history.get(index), state, Extent.WITH_GRAPH);
      Outcome theirs = comparison.peer();
      notes.add(
          comparison.peerCrashed()
              ? "steps on which the peer crashes"
              : theirs.shown().isEmpty()
                  ? "steps whose plan fails"
                  : theirs.apply().status() != 0 ? "steps whose apply fails" : "steps that apply");
      comparison.differences().stream()
          .flatMap(difference -> OnPurpose.of(comparison, difference).stream())
          .distinct()
          .forEach(reason ->
              notes.add(
                  "steps that differ on purpose: "
                      + reason.name().toLowerCase(Locale.ROOT).replace('_', ' ')));
      List<Difference> differences = unexplained(comparison);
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
          for (Step step : candidate.subList(0, candidate.size() - 1)) {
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

  private boolean isValid(Step step) {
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

  private Comparison compare(Step step, String state, Extent extent) {
    Outcome ours =
        loam.run(step, state, extent == Extent.WITH_GRAPH ? Extent.PLAN_AND_APPLY : extent);
    return new Comparison(step, state, peer.get(step, state, extent), ours);
  }

  private List<Difference> unexplained(Comparison comparison) {
    return comparison.differences().stream()
        .filter(
            difference -> !comparison.peerCrashed() || difference.topic().aspect() == Aspect.CRASH)
        .filter(difference -> !ignored.contains(difference.topic().aspect()))
        .filter(difference -> OnPurpose.of(comparison, difference).isEmpty())
        .toList();
  }

  private List<Difference> confirmed(Comparison first, List<Difference> found, Extent extent) {
    List<Difference> left = new ArrayList<>(found);
    for (int run = 0; run < CONFIRMATIONS && !left.isEmpty(); run++) {
      boolean applies =
          left.stream().anyMatch(difference -> difference.topic().aspect().needsApply());
      Outcome again = peer.peer().run(first.step(), first.before(), applies ? extent : Extent.PLAN);
      List<Difference.Topic> topics =
          unexplained(new Comparison(first.step(), first.before(), again, first.loam())).stream()
              .map(Difference::topic)
              .toList();
      left.removeIf(difference -> !topics.contains(difference.topic()));
    }
    return left;
  }
}
