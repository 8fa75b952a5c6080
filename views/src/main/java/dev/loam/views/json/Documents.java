package dev.loam.views.json;

import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ResourceName;
import dev.loam.values.codec.Json;
import dev.loam.views.terminal.Terminal;
import dev.loam.views.value.ModuleTree;
import dev.loam.views.value.PlainJson;
import java.util.Collection;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** What the JSON documents share. */
final class Documents {
  private Documents() {}

  /** Streams one object, on one line. */
  static void print(Terminal terminal, Consumer<JsonGenerator> properties) {
    // Not closed on failure: that would end the open objects, and pass off a part as the whole.
    JsonGenerator json = Json.generator(terminal.stream());
    properties.accept(json.writeStartObject());
    json.writeEndObject().writeRaw('\n').close();
  }

  /** Writes an array, unless it would be empty. */
  static <T> void array(String name, Collection<T> items, JsonGenerator json, Consumer<T> write) {
    if (!items.isEmpty()) {
      json.writeArrayPropertyStart(name);
      items.forEach(write);
      json.writeEndArray();
    }
  }

  /** Writes an object of objects, unless it would be empty. */
  static <T> void objects(
      String name, Map<String, T> members, JsonGenerator json, BiConsumer<String, T> properties) {
    if (!members.isEmpty()) {
      json.writeObjectPropertyStart(name);
      members.forEach((key, member) -> {
        json.writeObjectPropertyStart(key);
        properties.accept(key, member);
        json.writeEndObject();
      });
      json.writeEndObject();
    }
  }

  static void text(String name, @Nullable String text, JsonGenerator json) {
    if (text != null && !text.isEmpty()) {
      json.writeStringProperty(name, text);
    }
  }

  static void flag(String name, boolean set, JsonGenerator json) {
    if (set) {
      json.writeBooleanProperty(name, true);
    }
  }

  static void key(String name, InstanceKey key, JsonGenerator json) {
    if (!key.equals(InstanceKey.NONE)) {
      PlainJson.write(key.value(), json.writeName(name));
    }
  }

  static void name(ResourceName name, JsonGenerator json) {
    json.writeStringProperty("mode", name.mode().word())
        .writeStringProperty("type", name.type())
        .writeStringProperty("name", name.name());
  }

  static void instance(InstanceAddress address, ProviderAddress provider, JsonGenerator json) {
    name(address.name(), json);
    key("index", address.key(), json);
    json.writeStringProperty("provider_name", provider.source().toString());
  }

  /** Writes the properties of a module: its resources, and the modules inside it. */
  static <T> void module(
      ModuleTree<T> module, String address, JsonGenerator json, Consumer<T> resourceProperties) {
    json.writeStartObject();
    array(
        "resources",
        module.items(),
        json,
        item -> {
          json.writeStartObject();
          resourceProperties.accept(item);
          json.writeEndObject();
        });
    text("address", address, json);
    array(
        "child_modules",
        module.children().entrySet(),
        json,
        child -> module(child.getValue(), child.getKey(), json, resourceProperties));
    json.writeEndObject();
  }
}
