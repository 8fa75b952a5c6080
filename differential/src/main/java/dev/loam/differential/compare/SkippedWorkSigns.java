package dev.loam.differential.compare;

import static dev.loam.differential.compare.Signs.changes;
import static dev.loam.differential.compare.Signs.peerLeavesACheckUnknown;
import static dev.loam.differential.compare.Signs.withoutKeys;

import dev.loam.differential.compare.Disagreement.Topic;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Recognises what the peer's limited apply leaves out of its own plan. */
final class SkippedWorkSigns {
  private SkippedWorkSigns() {}

  static boolean explain(Comparison comparison, Disagreement difference) {
    return peerSkipsWork(comparison, difference)
        || peerSkipsConditions(comparison, difference)
        || peerSkipsAPassedCheck(comparison, difference);
  }

  /** Whether the peer's own apply graph lacks an object that its plan changes. */
  private static boolean peerSkipsWork(Comparison comparison, Disagreement difference) {
    Aspect aspect = difference.topic().aspect();
    String graph = comparison.peer().graph().replace("\\\"", "\"");
    return aspect != Aspect.CRASH
        && aspect.needsApply()
        && !graph.isEmpty()
        && changes(comparison.peer())
            .flatMap(SkippedWorkSigns::vertices)
            .anyMatch(vertex -> !graph.contains("\"[root] " + vertex));
  }

  /** Whether it lacks an unchanged instance of the resource whose checks differ. */
  private static boolean peerSkipsConditions(Comparison comparison, Disagreement difference) {
    String graph = comparison.peer().graph().replace("\\\"", "\"");
    return peerLeavesACheckUnknown(difference)
        && changes(comparison.peer())
            .map(change -> change.path("address").asString())
            .filter(address -> withoutKeys(address).equals(difference.topic().subject()))
            .anyMatch(address -> !graph.contains("\"[root] " + address + "\""));
  }

  /** Whether it lacks an output, a check or the like whose conditions the plan found to hold. */
  private static boolean peerSkipsAPassedCheck(Comparison comparison, Disagreement difference) {
    String subject = difference.topic().subject();
    String graph = comparison.peer().graph();
    return peerLeavesACheckUnknown(difference)
        && !graph.isEmpty()
        && !graph.contains("[root] " + subject + " (expand)")
        && OutcomeTable.of(comparison.peer())
            .getOrDefault(new Topic(Aspect.PLAN_CHECKS, subject, "status"), "")
            .contains("pass");
  }

  /** How the names of a change's vertices begin. */
  private static Stream<String> vertices(JsonNode change) {
    String address = change.path("address").asString();
    String deposed = change.has("deposed") ? " deposed " + change.path("deposed").asString() : "";
    return Signs.actions(change)
        .map(action ->
            switch (action) {
              case "delete" -> address + " (destroy" + deposed;
              case "forget" -> address + " (";
              default -> address + "\"";
            });
  }
}
