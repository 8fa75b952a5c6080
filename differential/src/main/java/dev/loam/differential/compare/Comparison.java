package dev.loam.differential.compare;

import static dev.loam.differential.compare.Disagreement.ABSENT;

import dev.loam.differential.compare.Disagreement.Topic;
import dev.loam.differential.history.HistoryStep;
import dev.loam.differential.run.ComparedEngine;
import dev.loam.differential.run.ComparedEngine.Result;
import dev.loam.differential.run.StepOutcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Two outcomes of one step, both from the state {@code before}. */
public record Comparison(HistoryStep step, String before, StepOutcome peer, StepOutcome loam) {
  /** All differences, those on purpose included, causes first. */
  public List<Disagreement> differences() {
    Map<Topic, String> theirs = OutcomeTable.of(peer);
    Map<Topic, String> ours = OutcomeTable.of(loam);
    Set<Topic> topics = new LinkedHashSet<>(theirs.keySet());
    topics.addAll(ours.keySet());
    boolean bothPlanned = !peer.shown().isEmpty() && !loam.shown().isEmpty();
    List<Disagreement> differences = new ArrayList<>(crashes());
    for (Topic topic : topics) {
      Disagreement difference =
          new Disagreement(
              topic, theirs.getOrDefault(topic, ABSENT), ours.getOrDefault(topic, ABSENT));
      // Of a thing that one side lacks, only the lack is reported.
      Topic whole =
          new Topic(
              topic.aspect() == Aspect.DEPENDENCIES ? Aspect.OBJECTS : topic.aspect(),
              topic.subject(),
              "");
      boolean comparable =
          topic.field().isEmpty()
              || (theirs.containsKey(whole) && ours.containsKey(whole))
              // OpenTofu's plan has only a part of the summary.
              || (topic.aspect() == Aspect.PLAN_SUMMARY && theirs.containsKey(topic));
      if (comparable
          && (bothPlanned || topic.aspect() == Aspect.PLAN_STATUS)
          && !difference.peer().equals(difference.loam())) {
        differences.add(difference);
      }
    }
    differences.addAll(Order.violations(peer, loam));
    differences.sort(Comparator.comparing(difference -> difference.topic().aspect()));
    return differences;
  }

  private List<Disagreement> crashes() {
    return Stream.of(loam.plan(), loam.apply())
        .filter(result ->
            result.status() == ComparedEngine.HUNG
                || (result.out() + result.err()).contains("Internal error"))
        .map(result ->
            new Disagreement(
                new Topic(Aspect.CRASH, "", ""),
                "none",
                result.status() == ComparedEngine.HUNG ? "no end" : "internal error"))
        .toList();
  }

  /** A peer that panics or hangs has no answer to compare with. */
  public boolean peerCrashed() {
    return Stream.of(peer.plan(), peer.apply())
        .anyMatch(
            result -> result.status() < 0 || result.status() > 2 || result.err().contains("panic"));
  }

  public static List<String> errors(StepOutcome outcome) {
    List<String> errors = new ArrayList<>();
    for (Result result : List.of(outcome.plan(), outcome.apply())) {
      errors.addAll(OutcomeTable.errors(result));
      if (!result.err().isBlank()) {
        errors.add(result.err().strip());
      }
    }
    return errors;
  }
}
