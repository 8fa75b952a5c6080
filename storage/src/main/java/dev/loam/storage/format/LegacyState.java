package dev.loam.storage.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.hcl.format.Literals;
import dev.loam.model.Bytes;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.state.OutputValue;
import dev.loam.model.state.StoredObject;
import dev.loam.values.MappingValue;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.Values;
import dev.loam.values.codec.Json;
import dev.loam.values.codec.ValueJson;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the {@code modules} of format 3, which Terraform 0.7 to 0.11 wrote. */
final class LegacyState {
  private final Map<ObjectAddress, StoredObject> objects;
  private final ObjectJson addresses = new ObjectJson();

  private LegacyState(Map<ObjectAddress, StoredObject> objects) {
    this.objects = objects;
  }

  /** Fills {@code objects}, and returns the root module's outputs. */
  static NameMap<OutputValue> read(
      List<NameMap<Bytes>> modules, Map<ObjectAddress, StoredObject> objects) {
    NameMap<OutputValue> outputs = NameMap.of();
    for (NameMap<Bytes> module : modules) {
      List<String> path = part(module, "path", in -> in.list(in::text));
      if (path.isEmpty() || !path.getFirst().equals("root")) {
        throw new FormatException("a module's path does not start at the root");
      }
      String prefix =
          path.stream().skip(1).map(name -> "module." + name + ".").collect(Collectors.joining());
      LegacyState reader = new LegacyState(objects);
      part(module, "resources", in -> in.map(() -> in.map(in::raw)))
          .forEach((key, resource) -> reader.resource(prefix, key, resource));
      if (prefix.isEmpty()) {
        outputs = part(module, "outputs", in -> in.map(() -> output(in.map(in::raw))));
      }
    }
    return outputs;
  }

  private static <T> T part(
      NameMap<Bytes> fields, String name, java.util.function.Function<JsonReader, T> reader) {
    Bytes json = fields.getOrDefault(name, Bytes.EMPTY);
    return JsonReader.read(json.isEmpty() ? "null".getBytes(UTF_8) : json.array(), reader);
  }

  private static OutputValue output(NameMap<Bytes> fields) {
    return new OutputValue(
        collected(part(fields, "value", in -> ValueJson.readImplied(in.parser()))),
        part(fields, "sensitive", JsonReader::flag));
  }

  /** Format 3 kept no types, and had lists and maps where JSON suggests tuples and objects. */
  private static Value collected(Value value) {
    List<Value> parts = Values.children(value);
    if (parts.stream().map(Value::type).distinct().count() != 1) {
      return value;
    }
    Type element = collected(parts.getFirst()).type();
    return value instanceof MappingValue
        ? Value.map(element, value.entries().mapValues((_, part) -> collected(part)))
        : Value.list(element, parts.stream().map(LegacyState::collected).toList());
  }

  private void resource(String module, String key, NameMap<Bytes> fields) {
    Matcher parts = Pattern.compile("((?:data\\.)?[^.]+\\.[^.]+)(?:\\.(\\d{1,9}))?").matcher(key);
    if (!parts.matches()) {
      throw new FormatException(Literals.quote(key) + " is not the name of a resource");
    }
    ResourceAddress resource = addresses.resource(module + parts.group(1));
    InstanceAddress instance =
        resource.instance(
            parts.group(2) == null
                ? InstanceKey.NONE
                : new InstanceKey.Index(Long.parseLong(parts.group(2))));
    String named = part(fields, "provider", JsonReader::text);
    ProviderAddress provider =
        addresses.provider(
            named.contains("provider.")
                ? named
                : module
                    + "provider."
                    + (named.isEmpty() ? resource.name().type().split("_")[0] : named));
    NameMap<Bytes> primary = part(fields, "primary", in -> in.map(in::raw));
    if (!primary.isEmpty()) {
      objects.put(new ObjectAddress(instance, null), object(primary, provider));
    }
    int number = 0;
    for (NameMap<Bytes> deposed : part(fields, "deposed", in -> in.list(() -> in.map(in::raw)))) {
      objects.put(
          new ObjectAddress(instance, HexFormat.of().toHexDigits(++number)),
          object(deposed, provider));
    }
  }

  private static StoredObject object(NameMap<Bytes> fields, ProviderAddress provider) {
    ObjectJson.Entry entry = new ObjectJson.Entry();
    Map<String, String> flat = new HashMap<>(part(fields, "attributes", in -> in.map(in::text)));
    if (part(fields, "id", JsonReader::text) instanceof String id && !id.isEmpty()) {
      flat.putIfAbsent("id", id);
    }
    entry.flat = NameMap.copyOf(flat);
    entry.status = part(fields, "tainted", JsonReader::flag) ? "tainted" : "";
    NameMap<Bytes> all = part(fields, "meta", in -> in.map(in::raw));
    Map<String, Bytes> meta = new TreeMap<>(all);
    if (meta.remove("schema_version") instanceof Bytes version) {
      String digits = new String(version.array(), UTF_8).replace("\"", "");
      if (!digits.matches("\\d{1,18}")) {
        throw new FormatException("a schema version is not a number");
      }
      entry.schemaVersion = Long.parseLong(digits);
    }
    if (!meta.isEmpty()) {
      entry.privateData =
          Bytes.wrap(
              Json.bytes(out -> {
                out.writeStartObject();
                meta.forEach((name, json) ->
                    out.writeName(name)
                        .writeRawValue(json.isEmpty() ? "null" : new String(json.array(), UTF_8)));
                out.writeEndObject();
              }));
    }
    return entry.object(provider);
  }
}
