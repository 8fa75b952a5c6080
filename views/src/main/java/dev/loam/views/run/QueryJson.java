package dev.loam.views.run;

import dev.loam.model.event.QueryEvent;
import dev.loam.values.Value;
import dev.loam.views.value.PlainJson;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;

/** The events of {@code query -json}. */
record QueryJson(EventStream stream) {
  void on(QueryEvent event) {
    switch (event) {
      case QueryEvent.Begun(_, Value config) ->
          print(
              event,
              "list_start",
              "Starting query...",
              json -> {
                // What is secret is left out, like what is not set.
                Map<String, Value> set = new TreeMap<>(config.entries());
                set.values().removeIf(value -> value.isNull() || value.containsMarks());
                if (!set.isEmpty()) {
                  PlainJson.write(Value.object(set), json.writeName("input_config"));
                }
              });
      case QueryEvent.Found found ->
          print(
              event,
              "list_resource_found",
              "Result found",
              json -> {
                PlainJson.write(
                    found.identity(),
                    json.writeStringProperty("display_name", found.displayName())
                        .writeName("identity"));
                json.writeNumberProperty("identity_version", found.identityVersion());
                if (!found.object().isNull()) {
                  PlainJson.write(found.object(), json.writeName("resource_object"));
                }
                if (found.generated() instanceof QueryEvent.Blocks blocks) {
                  json.writeStringProperty("config", blocks.resource())
                      .writeStringProperty("import_config", blocks.importing());
                }
              });
      case QueryEvent.Ended(_, long total) ->
          print(
              event,
              "list_complete",
              "List complete",
              json -> json.writeNumberProperty("total", total));
    }
  }

  private void print(
      QueryEvent event, String type, String message, Consumer<JsonGenerator> properties) {
    stream.info(
        type,
        event.list() + ": " + message,
        json -> {
          properties.accept(
              json.writeObjectPropertyStart(type)
                  .writeStringProperty("address", event.list().toString())
                  .writeStringProperty("resource_type", event.list().name().type()));
          json.writeEndObject();
        });
  }
}
