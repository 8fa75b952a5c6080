package dev.loam.cli.recovery;

import dev.loam.model.provider.Provider;
import dev.loam.model.provider.RemoteObject;
import dev.loam.model.provider.Reply;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.testprovider.MemoryProvider;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A provider of {@code memory_thing}, whose objects are entries of a map. Any change replaces one.
 */
final class MemoryCloud extends MemoryProvider {
  private static final Map<String, AttributeSchema> THING =
      Map.of(
          "id", AttributeSchema.computed(Type.STRING),
          "name", AttributeSchema.required(Type.STRING),
          "input", AttributeSchema.optional(Type.STRING));

  /** Each object's name, by its id. Ids rise. */
  final SortedMap<Integer, String> objects = new ConcurrentSkipListMap<>();

  Runnable beforeChange = () -> {};
  private final AtomicInteger ids = new AtomicInteger();

  MemoryCloud() {
    super("memory_thing", THING);
  }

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
}
