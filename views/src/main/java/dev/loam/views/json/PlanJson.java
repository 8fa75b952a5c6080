package dev.loam.views.json;

import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.model.Product;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Importing;
import dev.loam.model.plan.Invocation;
import dev.loam.model.plan.OutputChange;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.Reason;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.model.schema.Schemas;
import dev.loam.model.state.Attempt;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import dev.loam.values.Values;
import dev.loam.values.codec.ValueJson;
import dev.loam.views.terminal.Terminal;
import dev.loam.views.value.ModuleTree;
import dev.loam.views.value.PlainJson;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.core.JsonGenerator;

/** A plan as {@code show -json} prints it. */
public final class PlanJson {
  private final Plan plan;
  private final Schemas schemas;
  private final JsonGenerator json;

  private PlanJson(Plan plan, Schemas schemas, JsonGenerator json) {
    this.plan = plan;
    this.schemas = schemas;
    this.json = json;
  }

  public static void print(
      Terminal terminal, Plan plan, Configuration configuration, Schemas schemas) {
    List<StateJson.Decoded> prior = StateJson.decode(plan.prior(), schemas);
    Documents.print(
        terminal, json -> new PlanJson(plan, schemas, json).write(configuration, prior));
  }

  /** Writes the same document as a value inside another. */
  static void write(Plan plan, Configuration configuration, Schemas schemas, JsonGenerator json) {
    new PlanJson(plan, schemas, json.writeStartObject())
        .write(configuration, StateJson.decode(plan.prior(), schemas));
    json.writeEndObject();
  }

  private void write(Configuration configuration, List<StateJson.Decoded> prior) {
    json.writeStringProperty("format_version", "1.2")
        .writeStringProperty("terraform_version", Product.COMPATIBLE_VERSION);
    variables(configuration.root());
    plannedValues();
    changes();
    DeferredJson.write(plan, configuration, json);
    if (!plan.prior().isEmpty()) {
      StateJson.write(plan.prior(), prior, json.writeObjectPropertyStart("prior_state"));
      json.writeEndObject();
    }
    ConfigurationJson.write(configuration, schemas, json.writeName("configuration"));
    relevantAttributes();
    ChecksJson.write(plan.checks(), json);
    Documents.array("unsettled_attempts", plan.leftUnsettled(), json, this::attempt);
    json.writeStringProperty(
            "timestamp", plan.timestamp().truncatedTo(ChronoUnit.SECONDS).toString())
        .writeBooleanProperty("applyable", plan.applyable())
        .writeBooleanProperty("complete", plan.complete())
        .writeBooleanProperty("errored", plan.errored());
  }

  /** Writes only the properties that say what changes. */
  public static void writeChanges(Plan plan, Schemas schemas, JsonGenerator json) {
    PlanJson writer = new PlanJson(plan, schemas, json);
    writer.changes();
    writer.relevantAttributes();
  }

  private void changes() {
    Documents.array("resource_drift", plan.drift(), json, this::resourceChange);
    Documents.array("resource_changes", plan.changes(), json, this::resourceChange);
    Documents.objects("output_changes", plan.outputs(), json, (_, output) -> outputChange(output));
    // Terraform lists them by their places in the text, not by when they run.
    Documents.array(
        "action_invocations",
        plan.invocations().stream()
            .sorted(
                Comparator.comparing(
                    Invocation::trigger,
                    Comparator.nullsFirst(
                        Comparator.comparingInt(Invocation.Trigger::block)
                            .thenComparingInt(Invocation.Trigger::position))))
            .toList(),
        json,
        this::invocation);
  }

  private void invocation(Invocation invocation) {
    InstanceAddress action = invocation.action();
    json.writeStartObject()
        .writeStringProperty("address", action.toString())
        .writeStringProperty("type", action.name().type())
        .writeStringProperty("name", action.name().name());
    PlainJson.write(invocation.config(), json.writeName("config_values"));
    PlainJson.writeSensitivity(invocation.config(), json.writeName("config_sensitive"));
    PlainJson.writeUnknowns(invocation.config(), json.writeName("config_unknown"));
    json.writeStringProperty("provider_name", invocation.provider().source().toString());
    if (invocation.trigger() instanceof Invocation.Trigger trigger) {
      json.writeObjectPropertyStart("lifecycle_action_trigger")
          .writeStringProperty("triggering_resource_address", trigger.resource().toString())
          .writeStringProperty("action_trigger_event", trigger.moment().title())
          .writeNumberProperty("action_trigger_block_index", trigger.block())
          .writeNumberProperty("actions_list_index", trigger.position());
    } else {
      json.writeObjectPropertyStart("invoke_action_trigger");
    }
    json.writeEndObject().writeEndObject();
  }

  private void attempt(Attempt attempt) {
    json.writeStartObject()
        .writeStringProperty("id", attempt.id())
        .writeStringProperty("address", attempt.address().instance().toString())
        .writeStringProperty("kind", attempt.intent().kind().name().toLowerCase(Locale.ROOT))
        .writeStringProperty("stage", attempt.stage().name().toLowerCase(Locale.ROOT))
        .writeStringProperty("started", attempt.intent().started().toString());
    Documents.text("object_id", attempt.objectId(), json);
    PlainJson.write(Value.object(attempt.intent().arguments()), json.writeName("arguments"));
    json.writeEndObject();
  }

  private void relevantAttributes() {
    Documents.array(
        "relevant_attributes",
        plan.relevantAttributes(),
        json,
        attribute -> {
          PlainJson.writePath(
              attribute.path(),
              json.writeStartObject()
                  .writeStringProperty("resource", attribute.resource().toString())
                  .writeName("attribute"));
          json.writeEndObject();
        });
  }

  private void variables(ModuleConfig root) {
    Map<String, Value> values = new TreeMap<>(NameMap.ORDER);
    root.variables()
        .forEach((name, variable) -> {
          if (variable.defaultValue() != null) {
            values.put(name, variable.defaultValue());
          }
        });
    values.putAll(plan.variables());
    Documents.objects(
        "variables", values, json, (_, value) -> PlainJson.write(value, json.writeName("value")));
  }

  private void plannedValues() {
    Map<String, OutputChange> outputs = new LinkedHashMap<>(plan.outputs());
    outputs.values().removeIf(output -> output.action() == Action.DELETE);
    Documents.objects(
        "outputs",
        outputs,
        json.writeObjectPropertyStart("planned_values"),
        (_, output) -> {
          json.writeBooleanProperty("sensitive", output.sensitive() || output.wasSensitive());
          if (output.after().isWhollyKnown()) {
            ValueJson.writeType(output.after().type(), json.writeName("type"));
            PlainJson.write(output.after(), json.writeName("value"));
          }
        });
    List<ResourceChange> remaining =
        plan.changes().stream()
            .filter(change -> change.action() != Action.DELETE && change.address().isCurrent())
            .map(change -> Map.entry(change.address().toString(), change))
            .sorted(Map.Entry.comparingByKey(NameMap.ORDER))
            .map(Map.Entry::getValue)
            .toList();
    Documents.module(
        ModuleTree.of(remaining, change -> change.address().instance().module()),
        "",
        json.writeName("root_module"),
        this::plannedResource);
    json.writeEndObject();
  }

  private void plannedResource(ResourceChange change) {
    ResourceSchema schema = schema(change);
    Value after = marked(change.after(), schema);
    Documents.instance(
        change.address().instance(),
        change.provider(),
        json.writeStringProperty("address", change.address().instance().toString()));
    json.writeNumberProperty("schema_version", schema.version());
    if (after.isKnown()
        && !after.isNull()
        && after.entries().values().stream().anyMatch(Value::isKnown)) {
      PlainJson.write(after, json.writeName("values"));
    }
    // On a replacement Terraform forgets what the schema calls sensitive. That is harmless only for
    // nulls.
    boolean replanned =
        change.action().isReplace() && change.reason() != Reason.REPLACE_BECAUSE_TAINTED;
    PlainJson.writeSensitivity(
        replanned
            ? Values.transform(after, (_, part) -> part.isNull() ? part.unmarked() : part)
            : after,
        json.writeName("sensitive_values"));
    if (!change.afterIdentity().isNull()) {
      PlainJson.write(
          change.afterIdentity(),
          json.writeNumberProperty("identity_schema_version", schema.identityVersion())
              .writeName("identity"));
    }
  }

  private void resourceChange(ResourceChange change) {
    InstanceAddress address = change.address().instance();
    json.writeStartObject().writeStringProperty("address", address.toString());
    if (change.moved()) {
      json.writeStringProperty("previous_address", change.previousAddress().toString());
    }
    Documents.text("module_address", address.module().toString(), json);
    Documents.instance(address, change.provider(), json);
    Documents.text("deposed", change.address().deposed(), json);
    json.writeObjectPropertyStart("change");
    values(change.action(), change.before(), change.after());
    if (change.after().isWhollyKnown()) {
      json.writeObjectPropertyStart("after_unknown").writeEndObject();
    } else {
      PlainJson.writeUnknowns(change.after(), json.writeName("after_unknown"));
    }
    PlainJson.writeSensitivity(
        marked(change.before(), schema(change)), json.writeName("before_sensitive"));
    PlainJson.writeSensitivity(
        marked(change.after(), schema(change)), json.writeName("after_sensitive"));
    Documents.array(
        "replace_paths", change.replacePaths(), json, path -> PlainJson.writePath(path, json));
    Importing importing = change.importing();
    if (importing != null) {
      Documents.text("id", importing.id(), json.writeObjectPropertyStart("importing"));
      unlessNull("identity", importing.identity());
      Documents.text("generated_config", importing.generatedConfig(), json.writeEndObject());
    }
    unlessNull("before_identity", change.beforeIdentity());
    unlessNull("after_identity", change.afterIdentity());
    json.writeEndObject();
    if (change.reason() != Reason.NONE) {
      json.writeStringProperty("action_reason", change.reason().name().toLowerCase(Locale.ROOT));
    }
    json.writeEndObject();
  }

  private void outputChange(OutputChange output) {
    values(output.action(), output.before(), output.after());
    if (output.after().isWhollyKnown()) {
      json.writeBooleanProperty("after_unknown", false);
    } else {
      PlainJson.writeUnknowns(output.after(), json.writeName("after_unknown"));
    }
    boolean sensitive = output.sensitive() || output.wasSensitive();
    json.writeBooleanProperty("before_sensitive", sensitive)
        .writeBooleanProperty("after_sensitive", sensitive);
  }

  private void values(Action action, Value before, Value after) {
    Documents.array(
        "actions",
        switch (action) {
          case NO_OP -> List.of("no-op");
          case DELETE_THEN_CREATE -> List.of("delete", "create");
          case CREATE_THEN_DELETE -> List.of("create", "delete");
          case CREATE, READ, UPDATE, DELETE, FORGET ->
              List.of(action.name().toLowerCase(Locale.ROOT));
        },
        json,
        json::writeString);
    PlainJson.write(before, json.writeName("before"));
    if (after.isKnown()) {
      PlainJson.write(after, json.writeName("after"));
    }
  }

  private void unlessNull(String name, Value value) {
    if (!value.isNull()) {
      PlainJson.write(value, json.writeName(name));
    }
  }

  private static Value marked(Value value, ResourceSchema schema) {
    return schema.object().markSensitive(value, List.of());
  }

  private ResourceSchema schema(ResourceChange change) {
    return schemas.resource(change.provider().source(), change.address().name());
  }
}
