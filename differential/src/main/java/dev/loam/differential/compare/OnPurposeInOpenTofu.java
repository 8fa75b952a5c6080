package dev.loam.differential.compare;

import static dev.loam.differential.compare.Signs.failsWith;
import static dev.loam.differential.compare.Signs.onlyPeerFails;
import static dev.loam.differential.compare.Signs.storedFacts;

import dev.loam.differential.compare.Disagreement.Topic;
import dev.loam.differential.run.StepOutcome;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The further differences that docs/opentofu.md lists, where OpenTofu is the peer. */
public enum OnPurposeInOpenTofu {
  /** An apply stores {@code create_before_destroy} on all that the setting spreads to. */
  SPREAD_SETTING_IS_STORED,
  /** Instances of a module do not wait for each other, however the reference is written. */
  MODULE_INSTANCES_NEVER_WAIT,
  /** An apply checks the preconditions of a module's outputs even if nothing reads them. */
  UNREAD_OUTPUT_IS_CHECKED,
  /** What the targets leave out cannot fail a run. */
  OUTSIDE_THE_TARGETS,
  /** An output that the plan does not show is stored only if it can be worked out truly. */
  OUTPUT_IS_NOT_MADE_UP,
  /** Such an output is stored even though a module is left out. */
  OUTPUT_BESIDE_A_MODULE_LEFT_OUT,
  /** A failure holds back an output even through a resource that has no instances. */
  FAILURE_HOLDS_BACK_AN_OUTPUT;

  /** What generated outputs come to where a part is null, empty, or the fallback of a try. */
  private static final Pattern MADE_UP = Pattern.compile("^null$|none|[-+]0?[-+\"]");

  /** Two operations whose addresses are the same up to the key of a module. */
  private static final Pattern SIBLINGS =
      Pattern.compile(
          "\\(\\w+ ((?:module\\.\\w+(?:\\[[^]]*])?\\.)*module\\.\\w+\\[)([^]]*])\\S*( \\S*)?\\)"
              + " after \\(\\w+ \\1(?!\\2).*");

  public static Optional<OnPurposeInOpenTofu> of(Comparison comparison, Disagreement difference) {
    return Stream.of(values())
        .filter(reason -> reason.explains(comparison, difference))
        .findFirst();
  }

  private boolean explains(Comparison comparison, Disagreement difference) {
    Topic topic = difference.topic();
    boolean selects = comparison.step().has("-target") || comparison.step().has("-exclude");
    return switch (this) {
      case SPREAD_SETTING_IS_STORED ->
          topic.aspect() == Aspect.OBJECTS
              && topic.field().equals("create_before_destroy")
              && difference.peer().equals(Disagreement.ABSENT)
              && !planned(comparison, Aspect.CHANGES, topic).equals("[\"create\",\"delete\"]");
      case MODULE_INSTANCES_NEVER_WAIT ->
          topic.aspect() == Aspect.ORDER && SIBLINGS.matcher(topic.subject()).matches();
      case UNREAD_OUTPUT_IS_CHECKED ->
          topic.aspect() != Aspect.CRASH
              && topic.aspect().needsApply()
              && comparison.peer().apply().status() == 0
              && failsWith(comparison.loam().apply(), "Output precondition failed: .*");
      case OUTSIDE_THE_TARGETS ->
          selects
              && onlyPeerFails(
                  comparison,
                  difference,
                  "(Configuration for import target does not exist|Output refers to sensitive"
                      + " values): .*");
      case OUTPUT_IS_NOT_MADE_UP ->
          selects
              && keepsOutput(comparison, comparison.loam(), topic)
              && planned(comparison, Aspect.OUTPUT_CHANGES, topic).isEmpty()
              && MADE_UP.matcher(output(OutcomeTable.of(comparison.peer()), topic)).find();
      case OUTPUT_BESIDE_A_MODULE_LEFT_OUT ->
          selects
              && keepsOutput(comparison, comparison.peer(), topic)
              && planned(comparison, Aspect.OUTPUT_CHANGES, topic).isEmpty()
              && comparison.step().calls().size() > 1;
      case FAILURE_HOLDS_BACK_AN_OUTPUT ->
          comparison.peer().apply().status() == 1
              && comparison.loam().apply().status() == 1
              && keepsOutput(comparison, comparison.loam(), topic);
    };
  }

  /** The actions that the peer's plan has for the subject, or nothing. */
  private static String planned(Comparison comparison, Aspect aspect, Topic topic) {
    return OutcomeTable.of(comparison.peer())
        .getOrDefault(new Topic(aspect, topic.subject(), "actions"), "");
  }

  private static boolean keepsOutput(Comparison comparison, StepOutcome outcome, Topic topic) {
    return topic.aspect() == Aspect.OUTPUTS
        && output(OutcomeTable.of(outcome), topic).equals(output(storedFacts(comparison), topic));
  }

  private static String output(Map<Topic, String> facts, Topic topic) {
    return facts.getOrDefault(
        new Topic(Aspect.OUTPUTS, topic.subject(), "value"), Disagreement.ABSENT);
  }
}
