package dev.loam.differential.compare;

import dev.loam.differential.compare.Disagreement.Topic;
import dev.loam.differential.run.ComparedEngine.Result;
import dev.loam.differential.run.LibraryJson;
import dev.loam.differential.run.StepOutcome;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What the recognisers of known differences ask about a comparison. */
final class Signs {
  private Signs() {}

  /**
   * Whether the difference follows from a command that failed on the peer, with such errors alone.
   */
  static boolean onlyPeerFails(Comparison comparison, Disagreement difference, String error) {
    Aspect aspect = difference.topic().aspect();
    if (aspect == Aspect.PLAN_STATUS) {
      return !comparison.loam().shown().isEmpty() && failsWith(comparison.peer().plan(), error);
    }
    return aspect != Aspect.CRASH
        && aspect.needsApply()
        && failsWith(comparison.peer().apply(), error);
  }

  static boolean failsWith(Result result, String error) {
    List<String> errors = OutcomeTable.errors(result);
    return !errors.isEmpty() && errors.stream().allMatch(each -> each.matches("(?s)" + error));
  }

  static boolean peerLeavesACheckUnknown(Disagreement difference) {
    return difference.topic().aspect() == Aspect.STATE_CHECKS
        && difference.peer().contains("unknown");
  }

  static Set<String> names(String list) {
    return Pattern.compile("\"([^\"]+)\"")
        .matcher(list)
        .results()
        .map(name -> name.group(1))
        .collect(Collectors.toSet());
  }

  static Stream<JsonNode> changes(StepOutcome outcome) {
    return LibraryJson.read(outcome.shown()).path("resource_changes").valueStream();
  }

  static String withoutKeys(String address) {
    return address.replaceAll("\\[[^]]*]| deposed .*", "");
  }

  /** The id tells a deposed object from the current one, and finds one that has moved. */
  static Stream<String> storedWithId(Map<Topic, String> stored, String id) {
    return stored.entrySet().stream()
        .filter(fact ->
            fact.getKey().field().equals("attributes")
                && fact.getValue().contains("\"id\":\"" + id + '"'))
        .map(fact -> fact.getKey().subject());
  }

  /** The id of an object in the state afterwards. */
  static String idOf(StepOutcome outcome, String address) {
    return idIn(outcome, new Topic(Aspect.OBJECTS, address, "attributes"));
  }

  static String idIn(StepOutcome outcome, Topic object) {
    return LibraryJson.read(OutcomeTable.of(outcome).getOrDefault(object, ""))
        .path("id")
        .asString("");
  }

  /** Those of a change in a plan's JSON, without "no-op". */
  static Stream<String> actions(JsonNode change) {
    return change
        .path("change")
        .path("actions")
        .valueStream()
        .map(JsonNode::asString)
        .filter(action -> !action.equals("no-op"));
  }

  static Map<Topic, String> storedFacts(Comparison comparison) {
    return OutcomeTable.of(
        new StepOutcome(Result.NOT_RUN, "", "", Result.NOT_RUN, comparison.before()));
  }
}
