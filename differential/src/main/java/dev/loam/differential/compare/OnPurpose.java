package dev.loam.differential.compare;

import static dev.loam.differential.compare.Signs.changes;
import static dev.loam.differential.compare.Signs.failsWith;
import static dev.loam.differential.compare.Signs.names;
import static dev.loam.differential.compare.Signs.onlyPeerFails;
import static dev.loam.differential.compare.Signs.storedFacts;
import static dev.loam.differential.compare.Signs.withoutKeys;

import dev.loam.differential.compare.Disagreement.Topic;
import dev.loam.differential.run.LibraryJson;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * The differences that docs/lifecycle.md lists, each recognised as narrowly as the output allows.
 */
public enum OnPurpose {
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
  /** A destroy names an object as a plan would, where the peers move it a second time. */
  DESTROY_MOVES_ONCE;

  public static Optional<OnPurpose> of(Comparison comparison, Disagreement difference) {
    return Stream.of(values())
        .filter(reason -> reason.explains(comparison, difference))
        .findFirst();
  }

  private boolean explains(Comparison comparison, Disagreement difference) {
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
                  "(Module output value precondition failed|Cannot apply non-applyable plan): .*");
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
          selects
              && (peerSkipsWork(comparison, difference)
                  || peerSkipsConditions(comparison, difference));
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
      case DEPENDENCIES_AFTER_A_FAILURE -> keepsDependencies(comparison, difference);
      case REVERSED_DEPENDENCY_IS_NOT_STORED ->
          (refreshes || (destroys && selects) || updatesInVain(comparison, difference.topic()))
              && storesBothWays(comparison, difference);
      case RECORDED_ORDER_WINS -> isRecordedInReverse(comparison, difference.topic());
      case DEPENDENCIES_FOLLOW_MOVES -> followsAMove(comparison, difference);
      case DESTROY_MOVES_ONCE -> destroys && isMovedAgain(comparison, difference.topic());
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

  /** Whether the peer's own apply graph lacks an object that its plan changes. */
  private static boolean peerSkipsWork(Comparison comparison, Disagreement difference) {
    Aspect aspect = difference.topic().aspect();
    String graph = comparison.peer().graph().replace("\\\"", "\"");
    return aspect != Aspect.CRASH
        && aspect.needsApply()
        && !graph.isEmpty()
        && changes(comparison.peer())
            .flatMap(OnPurpose::vertices)
            .anyMatch(vertex -> !graph.contains("\"[root] " + vertex));
  }

  /** Whether it lacks an unchanged instance of the resource whose checks differ. */
  private static boolean peerSkipsConditions(Comparison comparison, Disagreement difference) {
    String graph = comparison.peer().graph().replace("\\\"", "\"");
    return difference.topic().aspect() == Aspect.STATE_CHECKS
        && difference.peer().contains("unknown")
        && changes(comparison.peer())
            .map(change -> change.path("address").asString())
            .filter(address -> withoutKeys(address).equals(difference.topic().subject()))
            .anyMatch(address -> !graph.contains("\"[root] " + address + "\""));
  }

  /** How the names of a change's vertices begin. */
  private static Stream<String> vertices(JsonNode change) {
    String address = change.path("address").asString();
    String deposed = change.has("deposed") ? " deposed " + change.path("deposed").asString() : "";
    return change
        .path("change")
        .path("actions")
        .valueStream()
        .map(JsonNode::asString)
        .filter(action -> !action.equals("no-op"))
        .map(action ->
            switch (action) {
              case "delete" -> address + " (destroy" + deposed;
              case "forget" -> address + " (";
              default -> address + "\"";
            });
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

  private static boolean keepsDependencies(Comparison comparison, Disagreement difference) {
    Topic topic = difference.topic();
    if (topic.aspect() != Aspect.DEPENDENCIES || comparison.loam().apply().status() != 1) {
      return false;
    }
    // The object may have moved, or been deposed, so it is found by its attributes.
    String attributes =
        OutcomeTable.of(comparison.loam())
            .get(new Topic(Aspect.OBJECTS, topic.subject(), "attributes"));
    Map<Topic, String> stored = storedFacts(comparison);
    return stored.entrySet().stream()
        .filter(fact ->
            fact.getKey().field().equals("attributes") && fact.getValue().equals(attributes))
        .map(fact -> new Topic(Aspect.DEPENDENCIES, fact.getKey().subject(), topic.field()))
        .map(old -> stored.getOrDefault(old, Disagreement.ABSENT))
        .anyMatch(
            old -> old.equals(difference.loam()) || follows(comparison, old, difference.loam()));
  }

  /** Whether it is the old list, and the targets of moves whose sources are in that. */
  private static boolean follows(Comparison comparison, String old, String now) {
    String text = String.join("", comparison.step().files().values());
    Set<String> expected = new HashSet<>(names(old));
    Matcher move = Pattern.compile("moved \\{\\s*from = (\\S+)\\s*to = (\\S+)").matcher(text);
    while (move.find()) {
      String from = withoutKeys(move.group(1));
      String to = withoutKeys(move.group(2));
      List.copyOf(expected).stream()
          .filter(name -> ("." + name + ".").contains("." + from + "."))
          .forEach(name -> expected.add(name.replace(from, to)));
    }
    return expected.equals(names(now));
  }

  /** Whether the object's planned update turned out to change nothing. */
  private static boolean updatesInVain(Comparison comparison, Topic topic) {
    return comparison.peer().apply().status() == 0
        && !OperationSpans.of(comparison.peer().apply())
            .containsKey(OperationSpans.change(topic.subject()))
        && OutcomeTable.of(comparison.peer())
            .getOrDefault(new Topic(Aspect.CHANGES, topic.subject(), "actions"), "")
            .contains("update");
  }

  /** Whether the peer adds a dependency on a resource that is stored as depending on this one. */
  private static boolean storesBothWays(Comparison comparison, Disagreement difference) {
    String block = withoutKeys(difference.topic().subject());
    return List.of("depends_on", "dependencies").contains(difference.topic().field())
        && storedFacts(comparison).entrySet().stream()
            .filter(fact ->
                fact.getKey().aspect() == Aspect.DEPENDENCIES
                    && fact.getValue().contains('"' + block + '"'))
            .map(fact -> '"' + withoutKeys(fact.getKey().subject()) + '"')
            .anyMatch(reverse ->
                difference.peer().contains(reverse) && !difference.loam().contains(reverse));
  }

  /**
   * Whether, in a failed apply, it is about a moved object that others depended on by its old name.
   */
  private static boolean followsAMove(Comparison comparison, Disagreement difference) {
    Topic topic = difference.topic();
    if (comparison.loam().apply().status() != 1 || !topic.aspect().needsApply()) {
      return false;
    }
    String dependencies =
        storedFacts(comparison).entrySet().stream()
            .filter(fact -> fact.getKey().aspect() == Aspect.DEPENDENCIES)
            .map(Map.Entry::getValue)
            .collect(Collectors.joining());
    return changes(comparison.loam())
        .filter(change -> change.has("previous_address"))
        .anyMatch(change -> {
          String before = withoutKeys(change.path("previous_address").asString());
          String now = withoutKeys(change.path("address").asString());
          if (before.equals(now) || !dependencies.contains('"' + before + '"')) {
            return false;
          }
          if (topic.aspect() == Aspect.DEPENDENCIES
              && difference.loam().contains('"' + now + '"')
              && !difference.peer().contains('"' + now + '"')) {
            return true;
          }
          return (change.path("change").path("actions").toString().contains("delete")
                  && topic.aspect() != Aspect.DEPENDENCIES
                  && (" " + topic.subject() + " ")
                      .contains(" " + change.path("address").asString() + " "))
              || isHeldBack(comparison, topic, before, now);
        });
  }

  /** Whether only the peer got to change an object of the moved block, or one that needed it. */
  private static boolean isHeldBack(Comparison comparison, Topic topic, String before, String now) {
    String address = topic.subject().replaceFirst("^change ", "");
    String change = OperationSpans.change(address);
    Topic recorded = new Topic(Aspect.DEPENDENCIES, address, "dependencies");
    return OperationSpans.of(comparison.peer().apply()).containsKey(change)
        && !OperationSpans.of(comparison.loam().apply()).containsKey(change)
        && (withoutKeys(address).equals(now)
            || names(storedFacts(comparison).getOrDefault(recorded, "")).contains(before));
  }

  /** Whether it is about an object that the peer moves on from where loam has it. */
  private static boolean isMovedAgain(Comparison comparison, Topic topic) {
    List<String> ours =
        changes(comparison.loam()).map(each -> each.path("address").asString()).toList();
    return changes(comparison.peer())
            .map(change -> change.path("previous_address").asString(""))
            .filter(ours::contains)
            .anyMatch(address -> withoutKeys(topic.subject()).contains(withoutKeys(address)))
        && changes(comparison.loam()).noneMatch(change -> change.has("previous_address"));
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

  /** Whether the object that the peer deletes later is stored as depending on the other. */
  private static boolean isRecordedInReverse(Comparison comparison, Topic topic) {
    Matcher pair =
        Pattern.compile("\\(delete (\\S+) (\\S*)\\) after \\(delete (\\S+) (\\S*)\\).*")
            .matcher(topic.subject());
    if (topic.aspect() != Aspect.ORDER || !pair.matches()) {
      return false;
    }
    Map<Topic, String> stored = storedFacts(comparison);
    List<String> earlier =
        Stream.concat(Stream.of(pair.group(3)), storedWithId(stored, pair.group(4)))
            .map(Signs::withoutKeys)
            .toList();
    return storedWithId(stored, pair.group(2))
        .map(later -> new Topic(Aspect.DEPENDENCIES, later, "dependencies"))
        .flatMap(later -> recordedFrom(stored, stored.getOrDefault(later, "")).stream())
        .anyMatch(earlier::contains);
  }

  /** The id tells a deposed object from the current one, and finds one that has moved. */
  private static Stream<String> storedWithId(Map<Topic, String> stored, String id) {
    return stored.entrySet().stream()
        .filter(fact ->
            fact.getKey().field().equals("attributes")
                && fact.getValue().contains("\"id\":\"" + id + '"'))
        .map(fact -> fact.getKey().subject());
  }

  /** These dependencies, and those that are stored for them. */
  private static Set<String> recordedFrom(Map<Topic, String> stored, String dependencies) {
    Set<String> direct = names(dependencies);
    Set<String> all = new HashSet<>(direct);
    stored.forEach((topic, list) -> {
      if (topic.aspect() == Aspect.DEPENDENCIES && direct.contains(withoutKeys(topic.subject()))) {
        all.addAll(names(list));
      }
    });
    return all;
  }
}
