package dev.loam.views.run;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.Product;
import dev.loam.model.event.ApplyAccount;
import dev.loam.model.event.Event;
import dev.loam.model.event.QueryEvent;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Importing;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.Reason;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.schema.Schemas;
import dev.loam.model.state.OutputValue;
import dev.loam.values.NameMap;
import dev.loam.views.terminal.Terminal;
import dev.loam.views.text.Totals;
import dev.loam.views.value.Outputs;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** A run as one JSON object a line. */
final class JsonRunView implements RunView {
  private final EventStream stream;
  private final JsonProgress progress;
  private final Heartbeat heartbeat;

  JsonRunView(Terminal terminal, Clock clock) {
    stream = new EventStream(terminal, clock);
    progress = new JsonProgress(stream);
    heartbeat = new Heartbeat(Heartbeat.INTERVAL, progress::stillRunning);
    if (terminal.root() == null) {
      stream.info(
          "version",
          "Terraform " + Product.COMPATIBLE_VERSION,
          json ->
              json.writeStringProperty("loam", Product.VERSION)
                  .writeStringProperty("terraform", Product.COMPATIBLE_VERSION)
                  .writeStringProperty("ui", "1.3"));
    }
  }

  @Override
  public void on(Event event) {
    heartbeat.on(event);
    progress.on(event);
  }

  @Override
  public void query(QueryEvent event) {
    new QueryJson(stream).on(event);
  }

  @Override
  public void diagnostics(List<Diagnostic> diagnostics) {
    diagnostics.forEach(diagnostic -> stream.diagnostic(diagnostic, _ -> {}));
  }

  @Override
  public void plan(Plan plan, Schemas schemas) {
    for (ResourceChange drift : plan.drift()) {
      stream.info(
          "resource_drift",
          drift.address().instance() + ": Drift detected (" + action(drift) + ")",
          json -> change(drift, json));
    }
    plan.shownChanges().forEach(this::planned);
    plan.invocations().forEach(new ActionEvents(stream)::planned);
    Totals totals = Totals.of(plan);
    if (stream.terminal().root() == null) {
      summary(stream, "Plan: " + totals.planned(), totals, "plan");
    }
    plan.deferred()
        .forEach(deferral ->
            stream.info(
                "deferred",
                "Deferred " + deferral.line(),
                json ->
                    json.writeObjectPropertyStart("deferred")
                        .writeStringProperty(
                            "kind", deferral.subject().kind().name().toLowerCase(Locale.ROOT))
                        .writeStringProperty("subject", deferral.subject().toString())
                        .writeStringProperty("reason", deferral.reason())
                        .writeEndObject()));
    if (!plan.outputs().isEmpty()) {
      stream.info(
          "outputs",
          "Outputs: " + plan.outputs().size(),
          json -> {
            json.writeObjectPropertyStart("outputs");
            plan.outputs()
                .forEach((name, output) ->
                    json.writeObjectPropertyStart(name)
                        .writeBooleanProperty(
                            "sensitive", output.sensitive() || output.wasSensitive())
                        .writeStringProperty("action", action(output.action()))
                        .writeEndObject());
            json.writeEndObject();
          });
    }
  }

  @Override
  public void savedPlan(Plan plan) {
    // Here Terraform leaves out the moves and imports that change nothing else.
    plan.shownChanges().stream()
        .filter(change -> change.action() != Action.NO_OP)
        .forEach(this::planned);
  }

  private void planned(ResourceChange change) {
    stream.info(
        "planned_change",
        change.address().instance() + ": Plan to " + action(change),
        json -> change(change, json));
  }

  @Override
  public void nextStep(@Nullable String planFile, @Nullable String generatedConfigFile) {}

  @Override
  public void applied(ApplyAccount account, boolean destroy) {
    Totals totals = Totals.of(account);
    summary(stream, totals.completed(destroy), totals, destroy ? "destroy" : "apply");
  }

  @Override
  public void unfinished(ApplyAccount account, boolean destroy) {
    notice(AccountText.of(account, destroy));
  }

  @Override
  public void outputs(NameMap<OutputValue> outputs) {
    stream.info(
        "outputs",
        "Outputs: " + outputs.size(),
        json -> Outputs.write(outputs, false, json.writeName("outputs")));
  }

  @Override
  public void notice(String message) {
    stream.info("log", message, _ -> {});
    stream.terminal().flush();
  }

  @Override
  public void close() {
    heartbeat.close();
    stream.terminal().flush();
  }

  static void summary(EventStream stream, String message, Totals totals, String operation) {
    stream.info(
        "change_summary",
        message,
        json ->
            json.writeObjectPropertyStart("changes")
                .writeNumberProperty("add", totals.added())
                .writeNumberProperty("change", totals.changed())
                .writeNumberProperty("import", totals.imported())
                .writeNumberProperty("remove", totals.destroyed())
                .writeNumberProperty("action_invocation", totals.invoked())
                .writeStringProperty("operation", operation)
                .writeEndObject());
  }

  private static void change(ResourceChange change, JsonGenerator json) {
    EventStream.resource(
        "resource", change.address().instance(), json.writeObjectPropertyStart("change"));
    if (change.moved()) {
      EventStream.resource("previous_resource", change.previousAddress(), json);
    }
    json.writeStringProperty("action", action(change));
    if (change.reason() != Reason.NONE) {
      json.writeStringProperty("reason", reason(change.reason()));
    }
    Importing importing = change.importing();
    if (importing != null) {
      json.writeObjectPropertyStart("importing");
      if (importing.id() != null) {
        json.writeStringProperty("id", importing.id());
      }
      json.writeEndObject();
      if (importing.generatedConfig() != null) {
        json.writeStringProperty("generated_config", importing.generatedConfig());
      }
    }
    json.writeEndObject();
  }

  private static String action(ResourceChange change) {
    if (change.action() == Action.NO_OP && change.isChange()) {
      return change.importing() == null ? "move" : "import";
    }
    return action(change.action());
  }

  private static String action(Action action) {
    return switch (action) {
      case NO_OP -> "noop";
      case FORGET -> "remove";
      case DELETE_THEN_CREATE, CREATE_THEN_DELETE -> "replace";
      case CREATE, READ, UPDATE, DELETE -> action.name().toLowerCase(Locale.ROOT);
    };
  }

  private static String reason(Reason reason) {
    return switch (reason) {
      case REPLACE_BECAUSE_TAINTED -> "tainted";
      case REPLACE_BY_REQUEST -> "requested";
      case REPLACE_BY_TRIGGERS -> "replace_triggered_by";
      case REPLACE_BECAUSE_CANNOT_UPDATE -> "cannot_update";
      default -> reason.name().toLowerCase(Locale.ROOT);
    };
  }
}
