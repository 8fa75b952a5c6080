package dev.loam.differential.compare;

import dev.loam.differential.compare.Disagreement.Topic;
import dev.loam.differential.run.ComparedEngine.Result;
import dev.loam.differential.run.LibraryJson;
import dev.loam.differential.run.SteadyNames;
import dev.loam.differential.run.StepOutcome;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** An outcome as a table, without the wording of messages and the order of lists that have none. */
final class OutcomeTable {
  private static final Set<String> UNORDERED =
      Set.of("instances", "objects", "sensitive_attributes", "replace_paths");
  private static final String PRESENT = "(present)";

  private final Map<Topic, String> facts = new LinkedHashMap<>();

  private OutcomeTable() {}

  static Map<Topic, String> of(StepOutcome outcome) {
    OutcomeTable table = new OutcomeTable();
    table.put(Aspect.PLAN_STATUS, "", "", String.valueOf(outcome.plan().status()));
    table.plan(LibraryJson.read(outcome.shown()));
    table.put(Aspect.APPLY_STATUS, "", "", String.valueOf(outcome.apply().status()));
    OperationSpans.of(outcome.apply())
        .forEach((name, span) -> table.put(Aspect.OPERATIONS, name, "", span.result()));
    table.state(LibraryJson.read(outcome.state()));
    return table.facts;
  }

  /** The summary and detail of each error. */
  static List<String> errors(Result result) {
    return LibraryJson.events(result.out()).stream()
        .map(event -> event.path("diagnostic"))
        .filter(diagnostic -> diagnostic.path("severity").asString("").equals("error"))
        .map(diagnostic ->
            diagnostic.path("summary").asString() + ": " + diagnostic.path("detail").asString(""))
        .toList();
  }

  private void plan(JsonNode plan) {
    plan.path("resource_changes").forEach(change -> change(Aspect.CHANGES, change));
    plan.path("resource_drift").forEach(change -> change(Aspect.DRIFT, change));
    plan.path("output_changes")
        .forEachEntry((name, change) -> fields(Aspect.OUTPUT_CHANGES, name, change));
    values(Aspect.PRIOR_STATE, plan.path("prior_state").path("values"));
    values(Aspect.PLANNED_VALUES, plan.path("planned_values"));
    for (JsonNode check : plan.path("checks")) {
      fields(Aspect.PLAN_CHECKS, check.path("address").path("to_display").asString(), check);
    }
    for (JsonNode attribute : plan.path("relevant_attributes")) {
      put(
          Aspect.RELEVANT_ATTRIBUTES,
          attribute.path("resource").asString() + " " + attribute.path("attribute"),
          "",
          PRESENT);
    }
    for (String field : List.of("applyable", "complete", "errored")) {
      if (plan.has(field)) {
        put(Aspect.PLAN_SUMMARY, "", field, plan.path(field).toString());
      }
    }
  }

  private void change(Aspect aspect, JsonNode change) {
    String subject = change.path("address").asString() + deposed(change, "deposed");
    fields(aspect, subject, change.path("change"));
    for (String field : List.of("action_reason", "previous_address")) {
      if (change.has(field)) {
        put(aspect, subject, field, change.path(field).asString());
      }
    }
  }

  private void values(Aspect aspect, JsonNode values) {
    values.path("outputs").forEachEntry((name, output) -> fields(aspect, "output." + name, output));
    module(aspect, values.path("root_module"));
  }

  private void module(Aspect aspect, JsonNode module) {
    for (JsonNode resource : module.path("resources")) {
      fields(
          aspect, resource.path("address").asString() + deposed(resource, "deposed_key"), resource);
    }
    module.path("child_modules").forEach(child -> module(aspect, child));
  }

  private void state(JsonNode state) {
    for (JsonNode resource : state.path("resources")) {
      for (JsonNode instance : resource.path("instances")) {
        String subject = SteadyNames.address(resource, instance) + deposed(instance, "deposed");
        fields(Aspect.OBJECTS, subject, instance);
        // OpenTofu has no identities, and so leaves their version out.
        facts.putIfAbsent(new Topic(Aspect.OBJECTS, subject, "identity_schema_version"), "0");
      }
    }
    state.path("outputs").forEachEntry((name, output) -> fields(Aspect.OUTPUTS, name, output));
    for (JsonNode check : state.path("check_results")) {
      fields(Aspect.STATE_CHECKS, check.path("config_addr").asString(), check);
    }
  }

  private static String deposed(JsonNode object, String field) {
    return object.has(field) ? " deposed " + object.path(field).asString() : "";
  }

  private void fields(Aspect aspect, String subject, JsonNode object) {
    put(aspect, subject, "", PRESENT);
    object.forEachEntry((field, value) ->
        put(
            field.equals("dependencies") ? Aspect.DEPENDENCIES : aspect,
            subject,
            field,
            UNORDERED.contains(field)
                ? value
                    .valueStream()
                    .map(LibraryJson::text)
                    .map(OutcomeTable::unworded)
                    .sorted()
                    .toList()
                    .toString()
                : LibraryJson.text(value)));
  }

  /**
   * A check that could not read gives the error as its message, and each engine has its own words.
   */
  private static String unworded(String json) {
    return json.replaceAll(
        "(\"message\":|\"failure_messages\":\\[)\"(?!No\\.\")(?:[^\"\\\\]++|\\\\.)*+\"",
        "$1\"(an error)\"");
  }

  private void put(Aspect aspect, String subject, String field, String value) {
    facts.put(new Topic(aspect, subject, field), value);
  }
}
