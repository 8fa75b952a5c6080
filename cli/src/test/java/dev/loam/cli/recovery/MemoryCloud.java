package dev.loam.cli.recovery;

import dev.loam.config.load.ConfigFiles;
import dev.loam.config.load.ConfigLoader;
import dev.loam.config.load.LoadOptions;
import dev.loam.config.tree.Configuration;
import dev.loam.engine.Engine;
import dev.loam.engine.eval.Services;
import dev.loam.engine.eval.StandIns;
import dev.loam.engine.eval.Upstreams;
import dev.loam.engine.plan.PlanRequest;
import dev.loam.engine.task.Slots;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.provider.Provider;
import dev.loam.model.provider.Provisioners;
import dev.loam.model.provider.RemoteObject;
import dev.loam.model.provider.Reply;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.Log;
import dev.loam.model.run.Secrets;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.state.Recorder;
import dev.loam.model.state.State;
import dev.loam.testprovider.MemoryProvider;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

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

  final Cancellation cancellation = new Cancellation();
  Runnable beforeChange = () -> {};
  BiConsumer<String, Runnable> aroundCreate = (_, create) -> create.run();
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
    String name = config.attribute("name").asString();
    aroundCreate.accept(name, () -> objects.put(id, name));
    return Reply.of(
        new Provider.Applied(planned.withValue(withId(planned.value(), Value.of("" + id))), false));
  }

  /**
   * Plans and applies, one call at a time. It gives {@code save} the state, and then throws any
   * errors.
   */
  void run(String text, PlanMode mode, State prior, Recorder recorder, Consumer<State> save) {
    Diagnostics diagnostics = new Diagnostics();
    Path folder = Path.of("/project");
    Configuration configuration =
        ConfigLoader.load(
            LoadOptions.of(ConfigFiles.of(List.of(new SourceFile("main.tf", text))), Map.of()),
            diagnostics);
    diagnostics.throwIfErrors();
    Services services =
        new Services(
            this,
            new Provisioners(NameMap.of(), ObjectSchema.EMPTY),
            _ -> {},
            cancellation,
            new Secrets(),
            Log.OFF,
            new Slots(1),
            false,
            "default",
            folder,
            folder,
            null,
            StandIns.NONE,
            Upstreams.NONE);
    try (Engine engine = new Engine(configuration, services, diagnostics)) {
      Plan plan = engine.plan(PlanRequest.of(mode, prior, NameMap.of())).plan();
      diagnostics.throwIfErrors();
      save.accept(engine.apply(plan, NameMap.of(), recorder).state());
      diagnostics.throwIfErrors();
    }
  }
}
