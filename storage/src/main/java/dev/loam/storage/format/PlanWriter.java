package dev.loam.storage.format;

import dev.loam.hcl.source.SourceFile;
import dev.loam.model.Product;
import dev.loam.model.plan.Importing;
import dev.loam.model.plan.Invocation;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.Reason;
import dev.loam.model.plan.RelevantAttribute;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.state.Snapshot;
import dev.loam.values.MarkedPath;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.Values;
import dev.loam.values.codec.Json;
import dev.loam.values.codec.ValueJson;
import dev.loam.values.codec.ValueMessagePack;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import tools.jackson.core.JsonGenerator;

/**
 * Writes a saved plan: one JSON document that starts with its format's version. docs/recovery.md
 * describes it.
 */
public final class PlanWriter {
  static final String MARKER = "loam_plan";
  static final int VERSION = 3;

  private final JsonGenerator out;
  private final Map<Type, Integer> types = new HashMap<>();

  private PlanWriter(JsonGenerator out) {
    this.out = out;
  }

  public static byte[] write(SavedPlan saved) {
    return Json.bytes(out -> new PlanWriter(out).document(saved));
  }

  private void document(SavedPlan saved) {
    Plan plan = saved.plan();
    out.writeStartObject()
        .writeNumberProperty(MARKER, VERSION)
        .writeStringProperty("workspace", saved.workspace())
        .writeStringProperty("backend", saved.backendType())
        .writeStringProperty("registry", saved.defaultRegistry())
        .writeStringProperty("lock_file", saved.lockFile())
        .writeStringProperty("mode", plan.mode().name())
        .writeStringProperty("timestamp", plan.timestamp().toString())
        .writeBooleanProperty("complete", plan.complete())
        .writeBooleanProperty("errored", plan.errored())
        .writeBooleanProperty("applyable", plan.applyable());
    if (saved.dialect() != null) {
      out.writeStringProperty("dialect", saved.dialect().name());
    }
    value(out.writeName("backend_settings"), saved.backendSettings());
    out.writeObjectPropertyStart("files");
    saved.files().stream()
        .collect(
            Collectors.toMap(SourceFile::name, SourceFile::text, (first, _) -> first, TreeMap::new))
        .forEach(out::writeStringProperty);
    out.writeEndObject().writeObjectPropertyStart("modules");
    saved.moduleDirectories().forEach(out::writeStringProperty);
    out.writeEndObject().writeObjectPropertyStart("variables");
    plan.variables().forEach((name, value) -> value(out.writeName(name), value));
    ObjectJson.writeTexts(out.writeEndObject(), "apply_time_variables", plan.applyTimeVariables());
    ObjectJson.writeTexts(
        out, plan.targets().excluding() ? "excludes" : "targets", plan.targets().addresses());
    StateWriter.write(
        out.writeName("prior"),
        new Snapshot(plan.prior(), saved.lineage(), saved.serial(), Product.COMPATIBLE_VERSION));
    changes("changes", plan.changes());
    changes("drift", plan.drift());
    out.writeArrayPropertyStart("invocations");
    plan.invocations().forEach(this::invocation);
    out.writeEndArray();
    out.writeObjectPropertyStart("outputs");
    plan.outputs()
        .forEach((name, change) -> {
          out.writeObjectPropertyStart(name)
              .writeStringProperty("action", change.action().name())
              .writeBooleanProperty("was_sensitive", change.wasSensitive())
              .writeBooleanProperty("sensitive", change.sensitive());
          value(out.writeName("before"), change.before());
          value(out.writeName("after"), change.after());
          out.writeEndObject();
        });
    out.writeEndObject().writeObjectPropertyStart("relevant_attributes");
    plan.relevantAttributes().stream()
        .collect(
            Collectors.groupingBy(
                RelevantAttribute::resource,
                LinkedHashMap::new,
                Collectors.mapping(RelevantAttribute::path, Collectors.toList())))
        .forEach((resource, paths) -> PathJson.writeAll(out, resource.toString(), paths));
    CheckJson.write(out.writeEndObject().writeName("checks"), plan.checks());
    out.writeArrayPropertyStart("unfinished");
    plan.unsettled().forEach(attempt -> AttemptJson.write(out, attempt));
    out.writeEndArray();
    out.writeArrayPropertyStart("deferred");
    plan.deferred().forEach(deferral -> DeferralJson.write(out, deferral));
    out.writeEndArray().writeObjectPropertyStart("function_results");
    plan.functionResults().forEach(out::writeStringProperty);
    BackgroundJson.write(out.writeEndObject(), plan.background());
    out.writeEndObject();
  }

  private void changes(String name, List<ResourceChange> changes) {
    out.writeArrayPropertyStart(name);
    for (ResourceChange change : changes) {
      ObjectJson.writeKeys(
          out.writeStartObject()
              .writeStringProperty("resource", change.address().resource().toString()),
          change.address(),
          false);
      out.writeStringProperty("provider", change.provider().toString())
          .writeStringProperty("action", change.action().name());
      if (change.moved()) {
        out.writeStringProperty("previous", change.previousAddress().toString());
      }
      if (change.reason() != Reason.NONE) {
        out.writeStringProperty("reason", change.reason().name());
      }
      value(out.writeName("before"), change.before());
      if (!change.after().equals(change.before())) {
        value(out.writeName("after"), change.after());
      }
      unlessNull("before_identity", change.beforeIdentity());
      unlessNull("after_identity", change.afterIdentity());
      if (!change.replacePaths().isEmpty()) {
        PathJson.writeAll(out, "replace_paths", change.replacePaths());
      }
      if (!change.privateData().isEmpty()) {
        out.writeBinaryProperty("private", change.privateData().array());
      }
      if (!change.recordedDependencies().isEmpty()) {
        ObjectJson.writeTexts(out, "dependencies", change.recordedDependencies());
      }
      if (change.importing() instanceof Importing importing) {
        if (importing.id() != null) {
          out.writeStringProperty("import_id", importing.id());
        }
        unlessNull("import_identity", importing.identity());
        if (importing.generatedConfig() != null) {
          out.writeStringProperty("generated_config", importing.generatedConfig());
        }
      }
      out.writeEndObject();
    }
    out.writeEndArray();
  }

  private void invocation(Invocation invocation) {
    out.writeStartObject()
        .writeStringProperty("action", invocation.action().toString())
        .writeStringProperty("provider", invocation.provider().toString());
    value(out.writeName("config"), invocation.config());
    if (invocation.trigger() instanceof Invocation.Trigger trigger) {
      out.writeStringProperty("resource", trigger.resource().toString())
          .writeStringProperty("event", trigger.moment().name())
          .writeNumberProperty("block", trigger.block())
          .writeNumberProperty("position", trigger.position());
    }
    out.writeEndObject();
  }

  private void unlessNull(String name, Value value) {
    if (!value.isNull()) {
      value(out.writeName(name), value);
    }
  }

  /**
   * A type is spelt out the first time, and after that given by its number. MessagePack can hold
   * unknowns.
   */
  private void value(JsonGenerator json, Value value) {
    json.writeStartObject();
    Integer known = types.putIfAbsent(value.type(), types.size());
    if (known == null) {
      ValueJson.writeType(value.type(), json.writeName("new_type"));
    } else {
      json.writeNumberProperty("type", known);
    }
    json.writeBinaryProperty("packed", ValueMessagePack.encode(value.unmarkedDeep(), value.type()));
    if (value.containsMarks()) {
      PathJson.writeAll(
          json, "sensitive", Values.markedPaths(value).stream().map(MarkedPath::path).toList());
    }
    json.writeEndObject();
  }
}
