package dev.loam.differential.compare;

import static dev.loam.differential.compare.Signs.changes;
import static dev.loam.differential.compare.Signs.failsWith;
import static dev.loam.differential.compare.Signs.names;
import static dev.loam.differential.compare.Signs.onlyPeerFails;
import static dev.loam.differential.compare.Signs.storedFacts;
import static dev.loam.differential.compare.Signs.withoutKeys;

import dev.loam.differential.compare.Disagreement.Topic;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The further differences that docs/opentofu.md lists, where OpenTofu is the peer. */
enum OnPurposeInOpenTofu {
  /** An apply stores {@code create_before_destroy} on all that the setting spreads to. */
  SPREAD_SETTING_IS_STORED,
  /** An apply checks the preconditions of a module's outputs even if nothing reads them. */
  UNREAD_OUTPUT_IS_CHECKED,
  /** What the targets leave out cannot fail a run. */
  OUTSIDE_THE_TARGETS,
  /** An output that the plan does not show is stored only if it is whole. */
  OUTPUT_IS_NOT_MADE_UP,
  /** A limited refresh stores only the outputs whose values its plan shows. */
  LIMITED_REFRESH_KEEPS_TO_THE_PLAN,
  /** A failure holds back such an output, and one behind a resource that has no instances. */
  FAILURE_HOLDS_BACK_AN_OUTPUT,
  /** An excluded object stays, even if its module instance is gone. */
  EXCLUDED_LEFTOVER_STAYS,
  /** A literal index is a dependency even where its instance changes only in another module's. */
  LITERAL_INDEX_IS_A_DEPENDENCY,
  /** An object that is only forgotten is not read first. */
  FORGOTTEN_IS_NOT_READ,
  /** No new dependency is stored on what the same apply forgets. */
  FORGOTTEN_IS_NO_DEPENDENCY;

  private static final Pattern IN_REPEATED_MODULE =
      Pattern.compile("(module\\.[^]]*]\\.(?:module\\.[^.]*\\.)*)terraform_data\\..*");

  /** What generated outputs come to where a part is null, empty, or the fallback of a try. */
  private static final Pattern MADE_UP = Pattern.compile("^null$|none|[-+]0?[-+\"]");

  boolean explains(Comparison comparison, Disagreement difference) {
    Topic topic = difference.topic();
    boolean selects = comparison.step().has("-target") || comparison.step().has("-exclude");
    return switch (this) {
      case SPREAD_SETTING_IS_STORED ->
          topic.aspect() == Aspect.OBJECTS
              && topic.field().equals("create_before_destroy")
              && difference.peer().equals(Disagreement.ABSENT)
              && !planned(comparison, Aspect.CHANGES, topic).equals("[\"create\",\"delete\"]");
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
                  "(Output refers to sensitive"
                      + " values"
                      + (comparison.step().has("-target") || comparison.step().has("-destroy")
                          ? "|Invalid value for variable"
                          : "")
                      + "): .*");
      case OUTPUT_IS_NOT_MADE_UP ->
          selects
              && keepsOutput(comparison, topic)
              && planned(comparison, Aspect.OUTPUT_CHANGES, topic).isEmpty()
              && MADE_UP.matcher(output(OutcomeTable.of(comparison.peer()), topic)).find();
      case LIMITED_REFRESH_KEEPS_TO_THE_PLAN ->
          selects
              && comparison.step().has("-refresh-only")
              && keepsOutput(comparison, topic)
              && !OutcomeTable.of(comparison.peer())
                  .containsKey(new Topic(Aspect.OUTPUT_CHANGES, topic.subject(), "after"));
      case FAILURE_HOLDS_BACK_AN_OUTPUT ->
          FailureSigns.bothFail(comparison)
              && keepsOutput(comparison, topic)
              && (planned(comparison, Aspect.OUTPUT_CHANGES, topic).isEmpty()
                  || FailureSigns.hasAnEmptyLink(comparison.peer()));
      case EXCLUDED_LEFTOVER_STAYS -> keepsTheExcluded(comparison, topic);
      case LITERAL_INDEX_IS_A_DEPENDENCY ->
          topic.aspect() == Aspect.DEPENDENCIES && addsAnIndexedBlock(comparison, difference);
      case FORGOTTEN_IS_NOT_READ -> driftsBeforeItIsForgotten(comparison, topic);
      case FORGOTTEN_IS_NO_DEPENDENCY ->
          topic.aspect() == Aspect.DEPENDENCIES && lacksOnlyTheForgotten(comparison, difference);
    };
  }

  /** Whether it is about an excluded object that the peer deletes, or loam has nothing to do. */
  private static boolean keepsTheExcluded(Comparison comparison, Topic topic) {
    boolean idle = topic.aspect() == Aspect.PLAN_STATUS && comparison.loam().plan().status() == 0;
    return addresses(comparison, "delete")
        .filter(deleted -> exclusions(comparison).anyMatch(deleted::startsWith))
        .anyMatch(deleted -> idle || (" " + topic.subject() + " ").contains(" " + deleted + " "));
  }

  /**
   * Whether loam also stores a block that the object's repeated module names with a literal key.
   */
  private static boolean addsAnIndexedBlock(Comparison comparison, Disagreement difference) {
    Matcher module = IN_REPEATED_MODULE.matcher(difference.topic().subject());
    if (!module.matches() || !names(difference.loam()).containsAll(names(difference.peer()))) {
      return false;
    }
    String prefix = withoutKeys(module.group(1));
    String text = String.join("", comparison.step().files().values());
    return names(difference.loam()).stream()
        .filter(name -> name.startsWith(prefix) && !names(difference.peer()).contains(name))
        .map(name -> Pattern.quote(name.substring(prefix.length())) + "\\[(\\d+|\"k\\d\")]")
        .anyMatch(indexed -> Pattern.compile(indexed).matcher(text).find());
  }

  private static boolean driftsBeforeItIsForgotten(Comparison comparison, Topic topic) {
    String actions =
        OutcomeTable.of(comparison.loam())
            .getOrDefault(new Topic(Aspect.CHANGES, topic.subject(), "actions"), "");
    return !topic.aspect().needsApply()
        && actions.equals("[\"forget\"]")
        && !planned(comparison, Aspect.DRIFT, topic).isEmpty();
  }

  private static boolean lacksOnlyTheForgotten(Comparison comparison, Disagreement difference) {
    Set<String> kept = new HashSet<>(names(difference.peer()));
    addresses(comparison, "forget").map(Signs::withoutKeys).forEach(kept::remove);
    return kept.equals(names(difference.loam()));
  }

  private static Stream<String> exclusions(Comparison comparison) {
    return comparison.step().flags().stream()
        .filter(flag -> flag.startsWith("-exclude="))
        .map(flag -> flag.substring("-exclude=".length()));
  }

  /** The objects for which the peer plans just this action. */
  private static Stream<String> addresses(Comparison comparison, String action) {
    return changes(comparison.peer())
        .filter(change ->
            change.path("change").path("actions").toString().equals("[\"" + action + "\"]"))
        .map(change -> change.path("address").asString());
  }

  /** The actions that the peer's plan has for the subject, or nothing. */
  private static String planned(Comparison comparison, Aspect aspect, Topic topic) {
    return OutcomeTable.of(comparison.peer())
        .getOrDefault(new Topic(aspect, topic.subject(), "actions"), "");
  }

  private static boolean keepsOutput(Comparison comparison, Topic topic) {
    return topic.aspect() == Aspect.OUTPUTS
        && output(OutcomeTable.of(comparison.loam()), topic)
            .equals(output(storedFacts(comparison), topic));
  }

  private static String output(Map<Topic, String> facts, Topic topic) {
    return facts.getOrDefault(
        new Topic(Aspect.OUTPUTS, topic.subject(), "value"), Disagreement.ABSENT);
  }
}
