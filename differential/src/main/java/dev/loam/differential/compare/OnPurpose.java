package dev.loam.differential.compare;

import static dev.loam.differential.compare.Signs.changes;
import static dev.loam.differential.compare.Signs.failsWith;
import static dev.loam.differential.compare.Signs.onlyPeerFails;
import static dev.loam.differential.compare.Signs.peerLeavesACheckUnknown;

import dev.loam.differential.compare.Disagreement.Topic;
import dev.loam.differential.run.LibraryJson;
import dev.loam.differential.run.StepOutcome;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * The differences that docs/lifecycle.md lists, each recognised as narrowly as the output allows.
 */
enum OnPurpose {
  /** Stored dependencies contradict the configuration, and loam finds an order all the same. */
  CYCLE_THROUGH_A_DELETION,
  /** A configured instance that has no object, and that the run does not plan, is unknown. */
  INDEX_WITHOUT_AN_OBJECT,
  /**
   * Neither a condition that only warns in a refresh-only plan nor an unknown output fails its
   * apply.
   */
  REFRESH_ONLY_WARNS,
  /** A change whose argument is still unknown fails without being announced. */
  UNKNOWN_ARGUMENT_STARTS_NOTHING,

  /** A refresh-only plan has the status 2 exactly if it shows a known change. */
  REFRESH_ONLY_STATUS,
  /** A targeted apply does all that its plan shows. */
  TARGETED_APPLY_KEEPS_TO_THE_PLAN,
  /** A destroy needs neither instance keys, conditions nor imports. */
  DESTROY_EVALUATES_LESS,
  /** A targeted destroy is not stopped by protected objects that it leaves alone. */
  DESTROY_PASSES_THE_PROTECTED,

  /** A destroy forgets what a {@code removed} block says to keep. */
  DESTROY_FORGETS,
  /** An object that a failed apply did not reach keeps its stored dependencies. */
  DEPENDENCIES_AFTER_A_FAILURE,
  /** An object that does not change is given no dependency beside its reverse. */
  REVERSED_DEPENDENCY_IS_NOT_STORED,
  /** A stored dependency follows its resource's move, so a failure holds back that deletion too. */
  DEPENDENCIES_FOLLOW_MOVES,
  /** Deletions keep the recorded order, where an edit or a successor reverses it. */
  RECORDED_ORDER_WINS,
  /** A replacement is sent the configured value of an ignored argument, which stays sensitive. */
  REPLACEMENT_KEEPS_A_SECRET,
  /** A key that has only a deposed object is no instance, so it makes nothing unknown. */
  DEPOSED_OBJECT_IS_NO_INSTANCE,
  /** An import that the targets leave out does not fail the plan. */
  IMPORT_OUTSIDE_THE_TARGETS,
  /** A failure holds back a deletion that the peer, which knows fewer dependents, goes on with. */
  FAILURE_KEEPS_AN_OBJECT;

  boolean explains(Comparison comparison, Disagreement difference) {
    boolean destroys = comparison.step().has("-destroy");
    boolean refreshes = comparison.step().has("-refresh-only");
    boolean selects = comparison.step().has("-target") || comparison.step().has("-exclude");
    return switch (this) {
      case CYCLE_THROUGH_A_DELETION ->
          onlyPeerFails(comparison, difference, "Cycle: .*\\(destroy.*");
      case INDEX_WITHOUT_AN_OBJECT ->
          (selects || refreshes) && onlyPeerFails(comparison, difference, "Invalid index: .*");
      case REFRESH_ONLY_WARNS ->
          refreshes
              && onlyPeerFails(
                  comparison,
                  difference,
                  "(Module output value precondition failed|Attempt to get attribute from null"
                      + " value|Cannot apply non-applyable plan): .*");
      case UNKNOWN_ARGUMENT_STARTS_NOTHING ->
          difference.topic().aspect() == Aspect.OPERATIONS
              && difference.loam().equals(Disagreement.ABSENT)
              && failsWith(comparison.loam().apply(), "Argument is still unknown: .*")
              && OutcomeTable.errors(comparison.peer().apply()).stream()
                  .anyMatch(error ->
                      error.contains(
                          difference.topic().subject().replaceFirst("^change", "configuration for")
                              + " still"));
      case REFRESH_ONLY_STATUS -> refreshes && statusFollowsTheDiff(comparison, difference);
      case TARGETED_APPLY_KEEPS_TO_THE_PLAN ->
          selects && SkippedWorkSigns.explain(comparison, difference);
      case DESTROY_EVALUATES_LESS ->
          destroys
              && onlyPeerFails(
                  comparison,
                  difference,
                  "(Invalid (count|for_each|function) argument|(Resource|Module output value)"
                      + " (pre|post)condition failed|Output refers to sensitive values|Moved object"
                      + " still exists|Resource has no configuration|Configuration for import"
                      + " target does not exist|no change found for [^:]*): .*");
      case DESTROY_PASSES_THE_PROTECTED ->
          destroys
              && selects
              && onlyPeerFails(comparison, difference, "Instance cannot be destroyed: .*")
              && sparesTheProtected(comparison);
      case DESTROY_FORGETS -> destroys && forgets(comparison, difference.topic());
      case DEPENDENCIES_AFTER_A_FAILURE ->
          DependencySigns.keepsDependencies(comparison, difference);
      case REVERSED_DEPENDENCY_IS_NOT_STORED ->
          (refreshes
                  || (destroys && selects)
                  || DependencySigns.updatesInVain(comparison, difference.topic()))
              && (DependencySigns.storesBothWays(comparison, difference)
                  || (selects && DependencySigns.dropsWhatRefersBack(comparison, difference)));
      case RECORDED_ORDER_WINS ->
          DependencySigns.isRecordedInReverse(comparison, difference.topic())
              || FailureSigns.goesBeforeTheFailure(comparison, difference);
      case DEPENDENCIES_FOLLOW_MOVES -> DependencySigns.followsAMove(comparison, difference);
      case FAILURE_KEEPS_AN_OBJECT -> FailureSigns.keepsADependency(comparison, difference);
      case IMPORT_OUTSIDE_THE_TARGETS ->
          selects
              && onlyPeerFails(
                  comparison, difference, "Configuration for import target does not exist: .*");
      case DEPOSED_OBJECT_IS_NO_INSTANCE ->
          (peerLeavesACheckUnknown(difference)
                  || onlyPeerFails(
                      comparison,
                      difference,
                      "(Configuration contains unknown value|Provider produced inconsistent final"
                          + " plan): .*"))
              && hasKeyWithOnlyDeposedObjects(comparison.loam());
      case REPLACEMENT_KEEPS_A_SECRET -> marksAnIgnoredArgument(comparison, difference);
    };
  }

  private static boolean statusFollowsTheDiff(Comparison comparison, Disagreement difference) {
    Topic topic = difference.topic();
    JsonNode plan = LibraryJson.read(comparison.peer().shown());
    boolean nothing =
        Stream.concat(
                plan.path("resource_drift").valueStream().map(drift -> drift.path("change")),
                plan.path("output_changes").valueStream())
            .allMatch(change -> isNoOp(change) || change.path("after_unknown").asBoolean(false));
    // Where loam has nothing to apply, an output that is not known keeps its stored value.
    boolean keepsOutput =
        nothing
            && topic.aspect() == Aspect.OUTPUTS
            && plan.path("output_changes")
                .path(topic.subject())
                .path("after_unknown")
                .asBoolean(false);
    return (topic.aspect() == Aspect.PLAN_STATUS
            || topic.field().equals("applyable")
            || keepsOutput)
        && comparison.peer().plan().status() == (nothing ? 2 : 0)
        && comparison.loam().plan().status() == (nothing ? 0 : 2);
  }

  private static boolean hasKeyWithOnlyDeposedObjects(StepOutcome outcome) {
    return changes(outcome)
        .filter(change -> change.has("index"))
        .collect(Collectors.groupingBy(change -> change.path("address").asString()))
        .values()
        .stream()
        .anyMatch(objects -> objects.stream().allMatch(change -> change.has("deposed")));
  }

  private static boolean isNoOp(JsonNode change) {
    return change.path("actions").toString().equals("[\"no-op\"]");
  }

  /**
   * Whether no target names an object that the peer's errors do, and loam's plan has none of them.
   */
  private static boolean sparesTheProtected(Comparison comparison) {
    String errors = String.join(" ", OutcomeTable.errors(comparison.peer().plan()));
    return Stream.concat(
            comparison.step().flags().stream()
                .filter(flag -> flag.startsWith("-target="))
                .map(flag -> flag.substring("-target=".length())),
            changes(comparison.loam()).map(change -> change.path("address").asString() + " "))
        .noneMatch(address -> errors.contains("Resource " + address));
  }

  private static boolean forgets(Comparison comparison, Topic topic) {
    return comparison.step().files().values().stream()
            .anyMatch(text -> text.contains("destroy = false\n  }\n}"))
        && changes(comparison.loam())
            .filter(
                change -> change.path("change").path("actions").toString().equals("[\"forget\"]"))
            .anyMatch(change ->
                (" " + topic.subject() + " ")
                    .contains(" " + change.path("address").asString() + " "));
  }

  private static boolean marksAnIgnoredArgument(Comparison comparison, Disagreement difference) {
    Topic topic = difference.topic();
    return List.of("after_sensitive", "sensitive_values").contains(topic.field())
        && topic.aspect() != Aspect.PRIOR_STATE
        && difference.loam().split("true", -1).length > difference.peer().split("true", -1).length
        && OutcomeTable.of(comparison.peer())
            .getOrDefault(new Topic(Aspect.CHANGES, topic.subject(), "actions"), "")
            .contains("delete")
        && comparison.step().files().values().stream()
            .anyMatch(text -> text.contains("ignore_changes"));
  }
}
