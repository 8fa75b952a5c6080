package dev.loam.storage.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.model.Bytes;
import dev.loam.model.address.Addresses;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.address.ResourceName;
import dev.loam.model.state.CheckResult;
import dev.loam.model.state.OutputValue;
import dev.loam.model.state.Snapshot;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.codec.ValueJson;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads a state file. Whatever is wrong with it is a {@link FormatException}, never an empty state.
 */
public final class StateReader {
  private final JsonReader in;
  private final ObjectJson objectJson = new ObjectJson();
  private final Map<ObjectAddress, StoredObject> objects = new HashMap<>();
  private final Map<String, ModuleInstance> modules = new HashMap<>();
  private NameMap<OutputValue> outputs = NameMap.of();
  private List<CheckResult> checks = List.of();
  private List<NameMap<Bytes>> legacyModules = List.of();
  private String lineage = "";
  private String writer = "";
  private long serial;
  private long version = -1;

  private StateReader(JsonReader in) {
    this.in = in;
  }

  public static Snapshot read(byte[] bytes) {
    return JsonReader.read(bytes, StateReader::read);
  }

  static Snapshot read(JsonReader in) {
    return new StateReader(in).snapshot();
  }

  private Snapshot snapshot() {
    in.fields(name -> {
      switch (name) {
        case "version" -> version = in.number();
        case "terraform_version" -> writer = in.text();
        case "serial" -> serial = in.number();
        case "lineage" -> lineage = in.text();
        case "outputs" -> outputs = readOutputs(in);
        case "resources" -> in.list(this::resource);
        case "modules" -> legacyModules = in.list(() -> in.map(in::raw));
        case "encrypted_data" -> throw new FormatException("it is encrypted");
        case "check_results" -> checks = CheckJson.read(in);
        default -> in.skip();
      }
    });
    if (version == 3) {
      outputs = LegacyState.read(legacyModules, objects);
    } else if (version != 4) {
      throw new FormatException(
          version < 0
              ? "it has no \"version\", so it is not a state"
              : "it has format " + version + ", and loam reads formats 3 and 4");
    }
    return new Snapshot(State.of(objects, outputs, checks), lineage, serial, writer);
  }

  public static NameMap<OutputValue> readOutputs(JsonReader in) {
    return in.map(() -> {
      NameMap<Bytes> fields = in.map(in::raw);
      Type type =
          ValueJson.decodeType(FormatException.required(fields.get("type"), "type").array());
      Bytes value = fields.getOrDefault("value", Bytes.EMPTY);
      return new OutputValue(
          value.isEmpty() ? Value.nullOf(type) : ValueJson.decode(value.array(), type),
          Bytes.wrap("true".getBytes(UTF_8)).equals(fields.get("sensitive")));
    });
  }

  private ResourceAddress resource() {
    Map<String, String> names = new HashMap<>();
    List<ObjectJson.Entry> entries = new ArrayList<>();
    in.fields(name -> {
      switch (name) {
        case "module", "mode", "type", "name", "provider" -> names.put(name, in.text());
        case "instances" -> entries.addAll(in.list(() -> objectJson.entry(in)));
        default -> in.skip();
      }
    });
    ResourceMode mode =
        switch (FormatException.required(names.get("mode"), "mode")) {
          case "managed" -> ResourceMode.MANAGED;
          case "data" -> ResourceMode.DATA;
          default -> throw new FormatException("a resource has an unknown mode");
        };
    ResourceAddress resource =
        new ResourceAddress(
            modules.computeIfAbsent(names.getOrDefault("module", ""), Addresses::module),
            new ResourceName(
                mode,
                FormatException.required(names.get("type"), "type"),
                FormatException.required(names.get("name"), "name")));
    for (ObjectJson.Entry entry : entries) {
      ProviderAddress provider =
          entry.ownProvider != null
              ? entry.ownProvider
              : objectJson.provider(FormatException.required(names.get("provider"), "provider"));
      if (objects.put(entry.address(resource), entry.object(provider)) != null) {
        throw new FormatException(entry.address(resource) + " appears twice");
      }
    }
    return resource;
  }
}
