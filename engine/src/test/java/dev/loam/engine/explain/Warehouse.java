package dev.loam.engine.explain;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.Bytes;
import dev.loam.model.provider.Provider;
import dev.loam.model.provider.RemoteObject;
import dev.loam.model.provider.Reply;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.Documentation;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.testprovider.MemoryProvider;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;

/**
 * A provider in memory whose objects and lookups a test can change behind the engine's back. A new
 * {@code size} replaces an object.
 */
final class Warehouse extends MemoryProvider {
  final Map<String, Value> objects = new ConcurrentSkipListMap<>();
  final Map<String, String> lookups = new ConcurrentHashMap<>();

  /** The name of the objects that cannot be created or updated. */
  volatile String failing = "";

  /** Ids come from names and this number, so that they do not depend on the order of calls. */
  int applies;

  Warehouse() {
    super(
        "shop_box",
        Map.of(
            "id",
            AttributeSchema.computed(Type.STRING),
            "found",
            AttributeSchema.computed(Type.STRING),
            "name",
            AttributeSchema.required(Type.STRING),
            "size",
            AttributeSchema.optional(Type.STRING),
            "note",
            AttributeSchema.optional(Type.STRING),
            "tags",
            AttributeSchema.optional(Type.map(Type.STRING)),
            "password",
            new AttributeSchema(
                Type.STRING, null, false, true, false, true, false, Documentation.NONE)));
  }

  static Value with(Value object, String name, Value value) {
    return Value.object(object.entries().with(name, value));
  }

  @Override
  public Reply<RemoteObject> read(String type, RemoteObject stored, Value meta) {
    return Reply.of(
        stored.withValue(
            objects.getOrDefault(
                stored.value().attribute("id").asString(), Value.nullOf(stored.value().type()))));
  }

  @Override
  public Reply<Value> readData(String type, Value config, Value meta) {
    String name = config.attribute("name").asString();
    return Reply.of(
        with(
            withId(config, Value.of("lookup")),
            "found",
            Value.of(lookups.getOrDefault(name.split("-", 2)[0], "found") + name)));
  }

  @Override
  public Reply<Provider.Planned> plan(
      String type, RemoteObject prior, Value proposed, Value config, Value meta) {
    Value planned =
        prior.value().isNull() ? withId(proposed, Value.unknown(Type.STRING)) : proposed;
    return Reply.of(
        new Provider.Planned(
            new RemoteObject(planned, Bytes.EMPTY, Value.NULL),
            proposed.isNull() ? List.of() : List.of(ValuePath.ROOT.attribute("size")),
            false));
  }

  @Override
  public Reply<Provider.Applied> apply(
      String type, Value prior, RemoteObject change, Value config, Value meta) {
    Value result = change.value();
    if (!result.isNull() && result.attribute("name").asString().equals(failing)) {
      return new Reply<>(
          new Provider.Applied(new RemoteObject(prior, Bytes.EMPTY, Value.NULL), false),
          List.of(Diagnostic.error("Injected", "")));
    }
    if (result.isNull()) {
      objects.remove(prior.attribute("id").asString());
    } else {
      result =
          prior.isNull()
              ? withId(result, Value.of(result.attribute("name").asString() + "#" + applies))
              : result;
      objects.put(result.attribute("id").asString(), result);
    }
    return Reply.of(new Provider.Applied(new RemoteObject(result, Bytes.EMPTY, Value.NULL), false));
  }

  @Override
  public ObjectSchema configuration() {
    return ObjectSchema.of(
        Map.of(
            "region",
            AttributeSchema.optional(Type.STRING),
            "access",
            AttributeSchema.optional(Type.STRING),
            "url",
            AttributeSchema.optional(Type.STRING)));
  }
}
