package dev.loam.storage.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loam.model.Bytes;
import dev.loam.model.address.Addresses;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.state.Edit;
import dev.loam.model.state.StoredObject;
import dev.loam.values.NameMap;
import dev.loam.values.ValuePath;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonToken;

/**
 * One entry of a resource's {@code instances} in format 4. A reader parses each distinct address
 * once.
 */
public final class ObjectJson {
  /** An entry, which becomes an object once its resource's provider is known. */
  static final class Entry {
    InstanceKey key = InstanceKey.NONE;
    String deposed = "";
    String status = "";
    long schemaVersion;
    long identityVersion;
    Bytes attributes = Bytes.EMPTY;
    Bytes identity = Bytes.EMPTY;
    Bytes privateData = Bytes.EMPTY;
    @Nullable ProviderAddress ownProvider;
    @Nullable NameMap<String> flat;
    List<ValuePath> sensitive = List.of();
    List<ConfigResource> dependencies = List.of();
    boolean createBeforeDestroy;

    ObjectAddress address(ResourceAddress resource) {
      return new ObjectAddress(resource.instance(key), deposed.isEmpty() ? null : deposed);
    }

    StoredObject object(ProviderAddress provider) {
      if (!status.isEmpty() && !status.equals("tainted")) {
        throw new FormatException("an instance has an unknown status");
      }
      NameMap<String> flatOrNone =
          attributes.isEmpty() ? requireNonNullElse(flat, NameMap.<String>of()) : null;
      return new StoredObject(
          provider,
          schemaVersion,
          attributes,
          flatOrNone,
          sensitive,
          identityVersion,
          identity,
          privateData,
          dependencies,
          !status.isEmpty(),
          createBeforeDestroy);
    }
  }

  private final Map<List<String>, List<ConfigResource>> dependencyLists = new HashMap<>();
  private final Map<String, ResourceAddress> resources = new HashMap<>();
  private final Map<String, ProviderAddress> providers = new HashMap<>();

  ProviderAddress provider(String text) {
    return providers.computeIfAbsent(text, Addresses::provider);
  }

  ResourceAddress resource(String text) {
    return resources.computeIfAbsent(text, _ -> Addresses.instance(text).resource());
  }

  List<ConfigResource> dependencies(JsonReader in) {
    return dependencyLists.computeIfAbsent(
        in.list(in::text),
        texts -> texts.stream().map(text -> resource(text).config()).distinct().sorted().toList());
  }

  Entry entry(JsonReader in) {
    Entry entry = new Entry();
    in.fields(name -> {
      if (name.equals("provider")) {
        entry.ownProvider = provider(in.text());
      } else {
        field(in, name, entry);
      }
    });
    return entry;
  }

  void field(JsonReader in, String name, Entry entry) {
    switch (name) {
      case "index_key" ->
          entry.key =
              in.isNull()
                  ? InstanceKey.NONE
                  : in.parser().currentToken() == JsonToken.VALUE_STRING
                      ? new InstanceKey.Name(in.text())
                      : new InstanceKey.Index(in.number());
      case "status" -> entry.status = in.text();
      case "deposed" -> entry.deposed = in.text();
      case "schema_version" -> entry.schemaVersion = in.number();
      case "attributes" -> entry.attributes = in.raw();
      case "attributes_flat" -> entry.flat = in.map(in::text);
      case "sensitive_attributes" -> entry.sensitive = in.list(() -> PathJson.read(in));
      case "identity_schema_version" -> entry.identityVersion = in.number();
      case "identity" -> entry.identity = in.raw();
      case "private" -> entry.privateData = in.binary();
      case "dependencies" -> entry.dependencies = dependencies(in);
      case "create_before_destroy" -> entry.createBeforeDestroy = in.flag();
      default -> in.skip();
    }
  }

  /**
   * An edit is an entry that also names its resource and, unless it clears the address, its
   * provider.
   */
  public Edit readEdit(JsonReader in) {
    Entry entry = new Entry();
    Map<String, String> names = new HashMap<>();
    in.fields(name -> {
      if (name.equals("resource") || name.equals("provider")) {
        names.put(name, in.text());
      } else {
        field(in, name, entry);
      }
    });
    return new Edit(
        entry.address(resource(FormatException.required(names.get("resource"), "resource"))),
        names.get("provider") instanceof String provider ? entry.object(provider(provider)) : null);
  }

  public static void writeEdit(JsonGenerator out, Edit edit) {
    out.writeStartObject().writeStringProperty("resource", edit.address().resource().toString());
    if (edit.object() == null) {
      writeKeys(out, edit.address(), false);
    } else {
      writeFields(out, edit.address(), edit.object(), true);
    }
    out.writeEndObject();
  }

  static void writeKeys(JsonGenerator out, ObjectAddress address, boolean tainted) {
    switch (address.instance().key()) {
      case InstanceKey.None _ -> {}
      case InstanceKey.Index(long index) -> out.writeNumberProperty("index_key", index);
      case InstanceKey.Name(String name) -> out.writeStringProperty("index_key", name);
    }
    if (tainted) {
      out.writeStringProperty("status", "tainted");
    }
    if (address.deposed() != null) {
      out.writeStringProperty("deposed", address.deposed());
    }
  }

  static void writeFields(
      JsonGenerator out, ObjectAddress address, StoredObject object, boolean withProvider) {
    writeKeys(out, address, object.tainted());
    if (withProvider) {
      out.writeStringProperty("provider", object.provider().toString());
    }
    out.writeNumberProperty("schema_version", object.schemaVersion());
    writeRaw(out, "attributes", object.attributes());
    if (object.flatAttributes() != null) {
      out.writeObjectPropertyStart("attributes_flat");
      object.flatAttributes().forEach(out::writeStringProperty);
      out.writeEndObject();
    }
    PathJson.writeAll(out, "sensitive_attributes", object.sensitivePaths());
    out.writeNumberProperty("identity_schema_version", object.identityVersion());
    writeRaw(out, "identity", object.identity());
    if (!object.privateData().isEmpty()) {
      out.writeBinaryProperty("private", object.privateData().array());
    }
    if (!object.dependencies().isEmpty()) {
      writeTexts(out, "dependencies", object.dependencies());
    }
    if (object.createBeforeDestroy()) {
      out.writeBooleanProperty("create_before_destroy", true);
    }
  }

  static void writeTexts(JsonGenerator out, String name, Collection<?> items) {
    out.writeArrayPropertyStart(name);
    items.forEach(item -> out.writeString(item.toString()));
    out.writeEndArray();
  }

  private static void writeRaw(JsonGenerator out, String name, Bytes json) {
    if (!json.isEmpty()) {
      out.writeName(name).writeRawValue(new String(json.array(), UTF_8));
    }
  }

  /** The object's {@code id} attribute, if it is a string. */
  public static @Nullable String idOf(StoredObject object) {
    if (object.flatAttributes() != null) {
      return object.flatAttributes().get("id");
    }
    Bytes id =
        JsonReader.read(object.attributes().array(), in -> in.map(in::raw))
            .getOrDefault("id", Bytes.EMPTY);
    return id.isEmpty() || id.array()[0] != '"'
        ? null
        : JsonReader.read(id.array(), JsonReader::text);
  }
}
