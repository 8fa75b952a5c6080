package dev.loam.differential.compare;

import dev.loam.differential.run.ComparedEngine.Result;
import dev.loam.differential.run.LibraryJson;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** When each operation of an apply began and ended, counted in events. */
final class OperationSpans {
  record Span(int start, int end, String result, boolean completed) {}

  private OperationSpans() {}

  static String change(String address) {
    return "change " + address;
  }

  /** The id tells an instance's current object from its deposed ones. */
  static String deletion(String address, String id) {
    return "delete " + address + " " + id;
  }

  /** The operations of one change in a plan's JSON. */
  static Stream<String> planned(JsonNode change) {
    String address = change.path("address").asString();
    return Signs.actions(change)
        .filter(action -> !action.equals("forget"))
        .map(action ->
            action.equals("delete")
                ? deletion(address, change.path("change").path("before").path("id").asString(""))
                : change(address));
  }

  static Map<String, Span> of(Result apply) {
    List<JsonNode> events = LibraryJson.events(apply.out());
    Map<String, Span> spans = new LinkedHashMap<>();
    for (int start = 0; start < events.size(); start++) {
      JsonNode hook = events.get(start).path("hook");
      String action = hook.path("action").asString("");
      if (events.get(start).path("type").asString().equals("apply_start")
          && !action.equals("noop")) {
        String address = hook.path("resource").path("addr").asString();
        spans.put(
            action.equals("delete")
                ? deletion(address, hook.path("id_value").asString(""))
                : change(address),
            span(events, start));
      }
    }
    return spans;
  }

  /** An end names no object, so of two deletions at one address, both take the earlier end. */
  private static Span span(List<JsonNode> events, int start) {
    JsonNode hook = events.get(start).path("hook");
    for (int end = start + 1; end < events.size(); end++) {
      JsonNode other = events.get(end).path("hook");
      String type = events.get(end).path("type").asString();
      if (type.matches("apply_complete|apply_errored")
          && other.path("resource").equals(hook.path("resource"))
          && other.path("action").equals(hook.path("action"))) {
        return new Span(start, end, hook.path("action").asString(), type.equals("apply_complete"));
      }
    }
    return new Span(start, start, hook.path("action").asString(), false);
  }
}
