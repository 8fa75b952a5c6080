package dev.loam.cli.recovery;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.Bytes;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.provider.Provider;
import dev.loam.model.provider.Providers;
import dev.loam.model.provider.RemoteObject;
import dev.loam.model.provider.Reply;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.FunctionSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.schema.ProviderSchema;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.model.state.StoredAttributes;
import dev.loam.model.state.StoredObject;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A provider of {@code memory_thing}, whose objects are entries of a map. Any change replaces one.
 */
final class MemoryCloud implements Providers, Provider, ProviderSchema {
  private static final ObjectSchema THING =
      ObjectSchema.of(
          Map.of(
              "id", AttributeSchema.computed(Type.STRING),
              "name", AttributeSchema.required(Type.STRING),
              "input", AttributeSchema.optional(Type.STRING)));

  /** Each object's name, by its id. Ids rise. */
  final SortedMap<Integer, String> objects = new ConcurrentSkipListMap<>();

  Runnable beforeChange = () -> {};
  private final AtomicInteger ids = new AtomicInteger();

  @Override
  public Reply<Planned> plan(
      String type, RemoteObject prior, Value proposed, Value config, Value meta) {
    if (proposed.isNull() || proposed.equals(prior.value())) {
      return Reply.of(new Planned(prior.withValue(proposed), List.of(), false));
    }
    return Reply.of(
        new Planned(
            prior.withValue(withId(proposed, Value.unknown(Type.STRING))),
            prior.value().isNull() ? List.of() : List.of(ValuePath.ROOT.attribute("input")),
            false));
  }

  @Override
  public Reply<Provider.Applied> apply(
      String type, Value prior, RemoteObject planned, Value config, Value meta) {
    beforeChange.run();
    if (planned.value().isNull()) {
      objects.remove(Integer.parseInt(prior.attribute("id").asString()));
      return Reply.of(new Provider.Applied(planned, false));
    }
    int id = ids.incrementAndGet();
    objects.put(id, config.attribute("name").asString());
    return Reply.of(
        new Provider.Applied(planned.withValue(withId(planned.value(), Value.of("" + id))), false));
  }

  private static Value withId(Value thing, Value id) {
    Map<String, Value> attributes = new HashMap<>(thing.entries());
    attributes.put("id", id);
    return Value.object(attributes);
  }

  @Override
  public Reply<Value> upgrade(String type, long version, Bytes attributes, NameMap<String> flat) {
    return Reply.of(StoredAttributes.decode(attributes, THING.type()));
  }

  @Override
  public Reply<RemoteObject> read(String type, RemoteObject current, Value meta) {
    return Reply.of(current);
  }

  @Override
  public Provider start(ProviderSource source) {
    return this;
  }

  @Override
  public ProviderSchema schema(ProviderSource source) {
    return this;
  }

  @Override
  public ObjectSchema configuration() {
    return ObjectSchema.EMPTY;
  }

  @Override
  public ObjectSchema meta() {
    return null;
  }

  @Override
  public ResourceSchema resource(ResourceMode mode, String type) {
    return ResourceSchema.of(THING);
  }

  @Override
  public Set<String> types(ResourceMode mode) {
    return Set.of("memory_thing");
  }

  @Override
  public NameMap<FunctionSchema> functions() {
    return NameMap.of();
  }

  @Override
  public List<Diagnostic> validateConfiguration(Value config) {
    return List.of();
  }

  @Override
  public List<Diagnostic> configure(Value config) {
    return List.of();
  }

  @Override
  public List<Diagnostic> validate(ResourceMode mode, String type, Value config) {
    return List.of();
  }

  @Override
  public void stop() {}

  @Override
  public void close() {}

  @Override
  public List<Diagnostic> close(String type, Bytes privateData) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Reply<Value> upgradeIdentity(String type, long version, Bytes identity) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Reply<List<Imported>> importObject(String type, String id, Value identity) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Reply<RemoteObject> move(String type, String sourceType, StoredObject source) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Reply<Value> readData(String type, Value config, Value meta) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Reply<Opened> open(String type, Value config) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Reply<Lease> renew(String type, Bytes privateData) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Value call(String function, List<Value> arguments) {
    throw new UnsupportedOperationException();
  }
}
