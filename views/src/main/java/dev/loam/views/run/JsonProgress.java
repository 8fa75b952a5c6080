package dev.loam.views.run;

import dev.loam.model.address.InstanceAddress;
import dev.loam.model.event.Event;
import dev.loam.model.event.Listener;
import dev.loam.values.Value;
import java.time.Duration;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** The events of a {@code -json} stream that follow operations on objects. */
record JsonProgress(EventStream stream) implements Listener {
  @Override
  public void on(Event event) {
    switch (event) {
      case Event.Started(_, var operation, Value value) when operation == Event.Operation.REFRESH ->
          refresh(event, "refresh_start", "Refreshing state...", value);
      case Event.Finished(_, var operation, Value value, _)
          when operation == Event.Operation.REFRESH ->
          refresh(event, "refresh_complete", "Refresh complete", value);
      case Event.Started(_, var operation, Value value) ->
          operation(
              event, operation, "start", doing(operation) + "...", Wording.label(value), null);
      case Event.Finished(_, var operation, Value value, Duration elapsed) ->
          operation(
              event,
              operation,
              "complete",
              noun(operation) + " complete after " + Wording.duration(elapsed),
              operation == Event.Operation.DELETE ? null : Wording.label(value),
              elapsed);
      case Event.Failed(_, var operation, Duration elapsed) ->
          operation(
              event,
              operation,
              "errored",
              noun(operation) + " errored after " + Wording.duration(elapsed),
              null,
              elapsed);
      case Event.ProvisionerStarted(_, String provisioner) ->
          provision(
              event, "start", "Provisioning with '" + provisioner + "'...", provisioner, null);
      case Event.ProvisionerOutput(_, String provisioner, String output) ->
          output
              .lines()
              .map(String::stripTrailing)
              .filter(line -> !line.isEmpty())
              .forEach(line ->
                  provision(
                      event, "progress", "(" + provisioner + "): " + line, provisioner, line));
      case Event.ProvisionerEnded(_, String provisioner, boolean succeeded) -> {
        String outcome = succeeded ? "complete" : "errored";
        provision(
            event, outcome, "(" + provisioner + ") Provisioning " + outcome, provisioner, null);
      }
      case Event.OfAction action -> new ActionEvents(stream).on(action);
      case Event.Adopted _, Event.PutOff _ -> {}
    }
  }

  void stillRunning(Event.Started event, Duration elapsed) {
    operation(
        event,
        event.operation(),
        "progress",
        "Still "
            + doing(event.operation()).toLowerCase(Locale.ROOT)
            + "... ["
            + Wording.duration(elapsed)
            + " elapsed]",
        null,
        elapsed);
  }

  private void refresh(Event event, String type, String message, Value object) {
    Wording.Label label = Wording.label(object);
    hook(event, type, message + Wording.suffix(label), json -> label(label, json));
  }

  private void operation(
      Event event,
      Event.Operation operation,
      String stage,
      String message,
      Wording.@Nullable Label given,
      @Nullable Duration elapsed) {
    if (!Wording.isTimed(operation)) {
      return;
    }
    Wording.Label label = Wording.isEphemeral(operation) ? null : given;
    hook(
        event,
        (Wording.isEphemeral(operation) ? "ephemeral_op_" : "apply_") + stage,
        message + Wording.suffix(label),
        json -> {
          json.writeStringProperty("action", operation.name().toLowerCase(Locale.ROOT));
          label(label, json);
          if (elapsed != null) {
            json.writeNumberProperty("elapsed_seconds", Wording.seconds(elapsed));
          }
        });
  }

  private void provision(
      Event event, String stage, String message, String provisioner, @Nullable String output) {
    hook(
        event,
        "provision_" + stage,
        message,
        json -> {
          json.writeStringProperty("provisioner", provisioner);
          if (output != null) {
            json.writeStringProperty("output", output);
          }
        });
  }

  private void hook(Event event, String type, String message, Consumer<JsonGenerator> properties) {
    InstanceAddress address = event.address().instance();
    stream.info(
        type,
        address + ": " + message,
        json -> {
          EventStream.resource("resource", address, json.writeObjectPropertyStart("hook"));
          properties.accept(json);
          json.writeEndObject();
        });
  }

  private static void label(Wording.@Nullable Label label, JsonGenerator json) {
    if (label != null) {
      json.writeStringProperty("id_key", label.key())
          .writeStringProperty("id_value", label.value());
    }
  }

  private static String doing(Event.Operation operation) {
    return operation == Event.Operation.READ ? "Refreshing" : Wording.doing(operation);
  }

  private static String noun(Event.Operation operation) {
    return operation == Event.Operation.READ ? "Refresh" : Wording.noun(operation);
  }
}
