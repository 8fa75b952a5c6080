package dev.loam.differential.compare;

import dev.loam.differential.compare.Disagreement.Topic;
import dev.loam.differential.compare.OperationSpans.Span;
import dev.loam.differential.run.LibraryJson;
import dev.loam.differential.run.StepOutcome;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * Finds operations that loam began too early. Two runs never have the same order, so loam's is held
 * against what the peer guarantees: the paths in its apply graph that its own events bear out.
 */
final class Order {
  private static final Pattern EDGE = Pattern.compile("\"\\[root] (.*)\" -> \"\\[root] (.*)\"");

  private Order() {}

  static List<Disagreement> violations(StepOutcome peer, StepOutcome loam) {
    Map<String, List<String>> edges = new LinkedHashMap<>();
    for (Matcher edge = EDGE.matcher(peer.graph().replace("\\\"", "\"")); edge.find(); ) {
      edges.computeIfAbsent(edge.group(1), _ -> new ArrayList<>()).add(edge.group(2));
    }
    Map<String, String> operations = operationsByVertex(LibraryJson.read(peer.shown()));
    // An object that this apply deposes has a key that the plan does not show.
    for (String vertex : edges.keySet()) {
      if (operations.get(vertex.replaceAll("destroy deposed \\w+", "destroy"))
          instanceof String deletion) {
        operations.putIfAbsent(vertex, deletion);
      }
    }
    Map<String, Span> theirs = OperationSpans.of(peer.apply());
    Map<String, Span> ours = OperationSpans.of(loam.apply());
    List<Disagreement> violations = new ArrayList<>();
    operations.forEach((vertex, later) -> {
      for (String awaited : reachable(vertex, edges)) {
        if (operations.get(awaited) instanceof String earlier
            && theirs.get(earlier) instanceof Span first
            && theirs.get(later) instanceof Span second
            && first.end() < second.start()
            && ours.get(earlier) instanceof Span ourFirst
            && ours.get(later) instanceof Span ourSecond
            && ourFirst.end() > ourSecond.start()) {
          Topic topic =
              new Topic(
                  Aspect.ORDER,
                  "(" + later + ") after (" + earlier + ")",
                  second.result() + " after " + first.result());
          violations.add(new Disagreement(topic, "waits", "does not wait"));
        }
      }
    });
    return violations;
  }

  private static Map<String, String> operationsByVertex(JsonNode plan) {
    Map<String, String> operations = new LinkedHashMap<>();
    for (JsonNode change : plan.path("resource_changes")) {
      String address = change.path("address").asString();
      String deletion =
          OperationSpans.deletion(
              address, change.path("change").path("before").path("id").asString(""));
      if (change.has("deposed")) {
        operations.put(
            address + " (destroy deposed " + change.path("deposed").asString() + ")", deletion);
      } else {
        operations.put(address, OperationSpans.change(address));
        operations.put(address + " (destroy)", deletion);
      }
    }
    return operations;
  }

  private static Set<String> reachable(String start, Map<String, List<String>> edges) {
    Set<String> seen = new LinkedHashSet<>();
    Deque<String> open = new ArrayDeque<>(List.of(start));
    while (!open.isEmpty()) {
      edges.getOrDefault(open.pop(), List.of()).stream().filter(seen::add).forEach(open::push);
    }
    return seen;
  }
}
