package dev.loam.storage.format;

import static java.util.Objects.requireNonNull;

import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.address.ResourceName;
import dev.loam.model.state.OutputValue;
import dev.loam.model.state.Snapshot;
import dev.loam.model.state.StoredObject;
import dev.loam.values.NameMap;
import dev.loam.values.codec.Json;
import dev.loam.values.codec.ValueJson;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;

/**
 * Writes format 4, laid out as the peers lay it out. Nothing of loam's own goes in, since they
 * would drop it.
 */
public final class StateWriter {
  private StateWriter() {}

  public static byte[] write(Snapshot snapshot) {
    return write(snapshot, _ -> {});
  }

  static byte[] write(Snapshot snapshot, Consumer<JsonGenerator> more) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = Json.prettyGenerator(bytes)) {
      writeMembers(out.writeStartObject(), snapshot);
      more.accept(out);
      out.writeEndObject();
    }
    bytes.write('\n');
    return bytes.toByteArray();
  }

  static void write(JsonGenerator out, Snapshot snapshot) {
    writeMembers(out.writeStartObject(), snapshot);
    out.writeEndObject();
  }

  private static void writeMembers(JsonGenerator out, Snapshot snapshot) {
    out.writeNumberProperty("version", 4)
        .writeStringProperty("terraform_version", snapshot.writerVersion())
        .writeNumberProperty("serial", snapshot.serial())
        .writeStringProperty("lineage", snapshot.lineage());
    writeOutputs(out.writeName("outputs"), snapshot.state().outputs());
    Map<ResourceAddress, List<Map.Entry<ObjectAddress, StoredObject>>> resources =
        new LinkedHashMap<>();
    snapshot
        .state()
        .objects()
        .entrySet()
        .forEach(entry ->
            resources
                .computeIfAbsent(entry.getKey().resource(), _ -> new ArrayList<>())
                .add(entry));
    Map<String, List<ResourceAddress>> byModule = new TreeMap<>(NameMap.ORDER);
    resources
        .keySet()
        .forEach(resource ->
            byModule
                .computeIfAbsent(resource.module().toString(), _ -> new ArrayList<>())
                .add(resource));
    out.writeArrayPropertyStart("resources");
    byModule.forEach((module, members) ->
        members.forEach(resource ->
            writeResource(out, module, resource.name(), requireNonNull(resources.get(resource)))));
    CheckJson.write(out.writeEndArray().writeName("check_results"), snapshot.state().checks());
  }

  public static void writeOutputs(JsonGenerator out, NameMap<OutputValue> outputs) {
    out.writeStartObject();
    outputs.forEach((name, output) -> {
      ValueJson.write(
          output.value(),
          output.value().type(),
          out.writeObjectPropertyStart(name).writeName("value"));
      ValueJson.writeType(output.value().type(), out.writeName("type"));
      if (output.sensitive()) {
        out.writeBooleanProperty("sensitive", true);
      }
      out.writeEndObject();
    });
    out.writeEndObject();
  }

  private static void writeResource(
      JsonGenerator out,
      String module,
      ResourceName name,
      List<Map.Entry<ObjectAddress, StoredObject>> objects) {
    out.writeStartObject();
    if (!module.isEmpty()) {
      out.writeStringProperty("module", module);
    }
    out.writeStringProperty("mode", name.mode().word())
        .writeStringProperty("type", name.type())
        .writeStringProperty("name", name.name());
    // OpenTofu moves the provider into each instance once there are keys.
    boolean keyed =
        objects.stream()
            .anyMatch(object -> !object.getValue().provider().key().equals(InstanceKey.NONE));
    if (!keyed) {
      out.writeStringProperty("provider", objects.getFirst().getValue().provider().toString());
    }
    out.writeArrayPropertyStart("instances");
    for (Map.Entry<ObjectAddress, StoredObject> object : objects) {
      ObjectJson.writeFields(out.writeStartObject(), object.getKey(), object.getValue(), keyed);
      out.writeEndObject();
    }
    out.writeEndArray().writeEndObject();
  }
}
