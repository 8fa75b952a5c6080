package dev.loam.views.json;

import dev.loam.model.Product;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.schema.Schemas;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import dev.loam.values.Value;
import dev.loam.values.codec.ValueJson;
import dev.loam.views.terminal.Terminal;
import dev.loam.views.value.ModuleTree;
import dev.loam.views.value.PlainJson;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** State as {@code show -json} prints it. */
public final class StateJson {
  private StateJson() {}

  /**
   * Throws a {@link DiagnosticException}, before printing anything, if an object does not fit its
   * schema.
   */
  public static void print(Terminal terminal, State state, Schemas schemas) {
    List<Decoded> objects = decode(state, schemas);
    Documents.print(
        terminal,
        json -> {
          write(state, objects, json);
          if (!state.isEmpty()) {
            ChecksJson.write(state.checks(), json);
          }
        });
  }

  record Decoded(ObjectAddress address, StoredObject stored, Value value) {}

  static List<Decoded> decode(State state, Schemas schemas) {
    List<Decoded> objects = new ArrayList<>(state.objects().size());
    state
        .objects()
        .forEach((address, stored) ->
            objects.add(
                new Decoded(
                    address,
                    stored,
                    stored.decode(
                        address, schemas.resource(stored.provider().source(), address.name())))));
    return objects;
  }

  static void write(State state, List<Decoded> objects, JsonGenerator json) {
    json.writeStringProperty("format_version", "1.0");
    if (state.isEmpty()) {
      return;
    }
    json.writeStringProperty("terraform_version", Product.COMPATIBLE_VERSION)
        .writeObjectPropertyStart("values");
    values(state, objects, json);
    json.writeEndObject();
  }

  /** Writes only the outputs and the root module. */
  public static void writeValues(State state, Schemas schemas, JsonGenerator json) {
    values(state, decode(state, schemas), json);
  }

  private static void values(State state, List<Decoded> objects, JsonGenerator json) {
    Documents.objects(
        "outputs",
        state.outputs(),
        json,
        (_, output) -> {
          PlainJson.write(
              output.value(),
              json.writeBooleanProperty("sensitive", output.sensitive()).writeName("value"));
          ValueJson.writeType(output.value().type(), json.writeName("type"));
        });
    Documents.module(
        ModuleTree.of(objects, object -> object.address().instance().module()),
        "",
        json.writeName("root_module"),
        object -> resource(object, json));
  }

  private static void resource(Decoded object, JsonGenerator json) {
    StoredObject stored = object.stored();
    ObjectAddress address = object.address();
    Documents.instance(
        address.instance(),
        stored.provider(),
        json.writeStringProperty("address", address.instance().toString()));
    // Terraform gives every deposed object version zero.
    json.writeNumberProperty("schema_version", address.isCurrent() ? stored.schemaVersion() : 0);
    if (!object.value().isNull() && !object.value().entries().isEmpty()) {
      PlainJson.write(object.value(), json.writeName("values"));
    }
    PlainJson.writeSensitivity(object.value(), json.writeName("sensitive_values"));
    Documents.array(
        "depends_on",
        stored.dependencies(),
        json,
        dependency -> json.writeString(dependency.toString()));
    Documents.flag("tainted", stored.tainted(), json);
    Documents.text("deposed_key", address.deposed(), json);
    if (address.isCurrent() && !stored.identity().isEmpty()) {
      json.writeNumberProperty("identity_schema_version", stored.identityVersion());
      PlainJson.write(
          ValueJson.decodeImplied(stored.identity().array()), json.writeName("identity"));
    }
  }
}
