package dev.loam.differential.compare;

import static dev.loam.differential.compare.Signs.changes;
import static dev.loam.differential.compare.Signs.idOf;
import static dev.loam.differential.compare.Signs.names;
import static dev.loam.differential.compare.Signs.storedFacts;
import static dev.loam.differential.compare.Signs.storedWithId;
import static dev.loam.differential.compare.Signs.withoutKeys;

import dev.loam.differential.compare.Disagreement.Topic;
import dev.loam.differential.compare.OperationSpans.Span;
import dev.loam.differential.run.LibraryJson;
import dev.loam.differential.run.StepOutcome;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Recognises what a failure holds back in one engine alone. */
final class FailureSigns {
  private FailureSigns() {}

  static boolean bothFail(Comparison comparison) {
    return comparison.peer().apply().status() == 1 && comparison.loam().apply().status() == 1;
  }

  /** Whether loam keeps an object that the peer deletes, and an unfinished one depends on it. */
  static boolean keepsADependency(Comparison comparison, Disagreement difference) {
    Topic topic = difference.topic();
    String address = addressIn(topic);
    boolean undone =
        topic.aspect() == Aspect.OPERATIONS
            && topic.subject().startsWith("delete ")
            && difference.loam().equals(Disagreement.ABSENT);
    boolean stillStored =
        topic.aspect() == Aspect.OBJECTS
            && topic.field().isEmpty()
            && difference.peer().equals(Disagreement.ABSENT)
            && deletes(comparison.peer(), address);
    // Others may know it by the address that it had before a move.
    Set<String> blocks =
        Stream.concat(
                Stream.of(address),
                storedWithId(storedFacts(comparison), idOf(comparison.loam(), address)))
            .map(Signs::withoutKeys)
            .collect(Collectors.toSet());
    return bothFail(comparison)
        && (undone || stillStored)
        && (neededByTheUnfinished(comparison).anyMatch(blocks::contains)
            || leavesAnImportUnfinished(comparison.loam())
            || isAwaitedByARead(comparison.loam(), address));
  }

  /**
   * Whether loam alone has deleted an object, which is stored as depending on an unfinished one.
   */
  static boolean goesBeforeTheFailure(Comparison comparison, Disagreement difference) {
    String address = addressIn(difference.topic());
    if (!bothFail(comparison)
        || !deletes(comparison.loam(), address)
        || deletes(comparison.peer(), address)) {
      return false;
    }
    Map<Topic, String> stored = storedFacts(comparison);
    Set<String> needed =
        names(stored.getOrDefault(new Topic(Aspect.DEPENDENCIES, address, "dependencies"), ""));
    Set<String> unfinished = unfinished(comparison.loam());
    return changes(comparison.loam())
        .filter(change -> unfinished.contains(change.path("address").asString()))
        .flatMap(change -> storedWithId(stored, change.at("/change/before/id").asString("")))
        .map(Signs::withoutKeys)
        .anyMatch(needed::contains);
  }

  private static String addressIn(Topic topic) {
    return topic.subject().replaceFirst("^delete ", "").replaceFirst(" .*", "");
  }

  private static boolean deletes(StepOutcome outcome, String address) {
    return OperationSpans.of(outcome.apply()).keySet().stream()
        .anyMatch(operation -> operation.startsWith(OperationSpans.deletion(address, "")));
  }

  /** Whether its block has left a module, and a read that waits for pending changes is not done. */
  private static boolean isAwaitedByARead(StepOutcome outcome, String address) {
    return address.startsWith("module.")
        && withReason(outcome, "delete_because_no_resource_config").anyMatch(address::equals)
        && withReason(outcome, "read_because_dependency_pending")
            .anyMatch(unfinished(outcome)::contains);
  }

  private static Stream<String> withReason(StepOutcome outcome, String reason) {
    return changes(outcome)
        .filter(change -> change.path("action_reason").asString("").equals(reason))
        .map(change -> change.path("address").asString());
  }

  /** What such an object depends on is in no state yet. */
  private static boolean leavesAnImportUnfinished(StepOutcome outcome) {
    return changes(outcome)
        .filter(change -> change.path("change").has("importing"))
        .map(change -> change.path("address").asString())
        .anyMatch(unfinished(outcome)::contains);
  }

  /** By the state before and after, and by the peer's plan. */
  private static Stream<String> neededByTheUnfinished(Comparison comparison) {
    Set<String> unfinished = unfinished(comparison.loam());
    return Stream.of(
            storedFacts(comparison),
            OutcomeTable.of(comparison.peer()),
            OutcomeTable.of(comparison.loam()))
        .flatMap(facts -> facts.entrySet().stream())
        .filter(fact -> fact.getKey().field().matches("dependencies|depends_on"))
        .filter(fact -> unfinished.contains(fact.getKey().subject().replaceFirst(" .*", "")))
        .flatMap(fact -> names(fact.getValue()).stream());
  }

  private static Set<String> unfinished(StepOutcome outcome) {
    Map<String, Span> spans = OperationSpans.of(outcome.apply());
    Set<String> refused =
        LibraryJson.read(outcome.state()).findParents("object_addr").stream()
            .filter(check -> check.path("status").asString().equals("fail"))
            .map(check -> check.path("object_addr").asString())
            .collect(Collectors.toSet());
    return changes(outcome)
        .filter(change ->
            refused.contains(change.path("address").asString())
                || OperationSpans.planned(change)
                    .anyMatch(name -> !(spans.get(name) instanceof Span span && span.completed())))
        .flatMap(change -> Stream.of(change.path("address"), change.path("previous_address")))
        .map(address -> address.asString(""))
        .collect(Collectors.toSet());
  }

  /** Whether a block that waits for something has no instance, before or after. */
  static boolean hasAnEmptyLink(StepOutcome outcome) {
    Set<String> present =
        OutcomeTable.of(outcome).keySet().stream()
            .filter(topic -> topic.aspect() == Aspect.CHANGES || topic.aspect() == Aspect.OBJECTS)
            .map(topic -> withoutKeys(topic.subject()))
            .collect(Collectors.toSet());
    return links("", LibraryJson.read(outcome.shown()).path("configuration").path("root_module"))
        .anyMatch(block -> !present.contains(block));
  }

  private static Stream<String> links(String prefix, JsonNode module) {
    return Stream.concat(
        module
            .path("resources")
            .valueStream()
            .filter(block -> block.has("depends_on") || !block.findValues("references").isEmpty())
            .map(block -> prefix + block.path("address").asString()),
        module
            .path("module_calls")
            .propertyStream()
            .flatMap(call ->
                links(prefix + "module." + call.getKey() + ".", call.getValue().path("module"))));
  }
}
