package dev.loam.views.run;

import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ResourceName;
import dev.loam.model.event.Event;
import dev.loam.model.plan.Invocation;
import dev.loam.views.value.PlainJson;
import java.util.Map;
import tools.jackson.core.JsonGenerator;

/** The events of a {@code -json} stream that are about actions. */
record ActionEvents(EventStream stream) {
  void planned(Invocation invocation) {
    InstanceAddress action = invocation.action();
    stream.info(
        "planned_action_invocation",
        "planned action invocation: " + action.name() + action.key(),
        json -> {
          address("action_addr", action, json.writeObjectPropertyStart("invocation"));
          if (invocation.trigger() instanceof Invocation.Trigger trigger) {
            EventStream.resource(
                "triggering_resource",
                trigger.resource(),
                json.writeObjectPropertyStart("lifecycle_trigger"));
            json.writeStringProperty("triggering_event", trigger.moment().title())
                .writeNumberProperty("action_trigger_block_index", trigger.block())
                .writeNumberProperty("actions_list_index", trigger.position());
          } else {
            json.writeObjectPropertyStart("action_trigger");
          }
          json.writeEndObject().writeEndObject();
        });
  }

  void on(Event.OfAction event) {
    InstanceAddress action = event.invocation().action();
    switch (event) {
      case Event.ActionStarted _ ->
          hook(event, "action_start", "Action started: " + action, Map.of());
      case Event.ActionProgress(_, String message) -> {
        hook(event, "action_progress", action + " - " + message, Map.of("message", message));
        stream.terminal().flush();
      }
      case Event.ActionEnded ended when ended.error() instanceof String error ->
          hook(
              event,
              "action_errored",
              "Action errored: " + action + " - " + error,
              Map.of("error", error));
      case Event.ActionEnded _ ->
          hook(event, "action_complete", "Action complete: " + action, Map.of());
    }
  }

  private void hook(Event.OfAction event, String type, String message, Map<String, String> more) {
    Invocation.Trigger trigger = event.invocation().trigger();
    String prefix =
        trigger == null
            ? ""
            : trigger.resource()
                + (event instanceof Event.ActionStarted
                    ? ".trigger[" + trigger.block() + "]: "
                    : " (" + trigger.block() + "): ");
    stream.info(
        type,
        prefix + message,
        json -> {
          address("action", event.invocation().action(), json.writeObjectPropertyStart("hook"));
          more.forEach(json::writeStringProperty);
          if (trigger == null) {
            json.writeObjectPropertyStart("invoke");
          } else {
            EventStream.resource(
                "resource", trigger.resource(), json.writeObjectPropertyStart("lifecycle"));
            json.writeNumberProperty("trigger_index", trigger.block())
                .writeNumberProperty("actions_index", trigger.position())
                .writeStringProperty("trigger_event", trigger.moment().title());
          }
          json.writeEndObject().writeEndObject();
        });
  }

  private static void address(String property, InstanceAddress action, JsonGenerator json) {
    ResourceName name = action.name();
    json.writeObjectPropertyStart(property)
        .writeStringProperty("addr", action.toString())
        .writeStringProperty("module", action.module().toString())
        .writeStringProperty("action", name.toString() + action.key())
        .writeStringProperty("implied_provider", name.impliedProvider())
        .writeStringProperty("action_type", name.type())
        .writeStringProperty("action_name", name.name());
    PlainJson.write(action.key().value(), json.writeName("action_key"));
    json.writeEndObject();
  }
}
