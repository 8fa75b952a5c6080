package dev.loam.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.config.graph.Node;
import dev.loam.config.load.ConfigFiles;
import dev.loam.config.load.ConfigLoader;
import dev.loam.config.load.LoadOptions;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Dialect;
import dev.loam.engine.eval.Services;
import dev.loam.engine.eval.StandIns;
import dev.loam.engine.eval.Upstreams;
import dev.loam.engine.plan.PlanRequest;
import dev.loam.engine.task.Slots;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.event.Event;
import dev.loam.model.event.Listener;
import dev.loam.model.plan.Plan;
import dev.loam.model.provider.Provisioners;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.Log;
import dev.loam.model.run.Secrets;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.state.Edit;
import dev.loam.model.state.Intent;
import dev.loam.model.state.Recorder;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A cloud, a state, and the checks that hold for every plan and apply between the two. */
final class World {
  final Cloud cloud;
  State state;
  private final StringBuilder history;
  private final Dialect dialect;

  World(Cloud cloud, State state, Dialect dialect, StringBuilder history) {
    this.cloud = cloud;
    this.state = state;
    this.dialect = dialect;
    this.history = history;
  }

  World copy() {
    return new World(cloud.copy(), state, dialect, history);
  }

  Plan plan(List<SourceFile> files, PlanRequest request, int parallelism) {
    Diagnostics diagnostics = new Diagnostics();
    try (Engine engine = engine(files, parallelism, false, diagnostics)) {
      Plan plan = engine.plan(request).plan();
      assertThat(diagnostics.list()).as(history::toString).noneMatch(Diagnostic::isError);
      return plan;
    }
  }

  /** Every resource that a block waits for. */
  List<ConfigResource> upstream(List<SourceFile> files, ConfigResource block) {
    try (Engine engine = engine(files, 1, false, new Diagnostics())) {
      return engine.graph().upstream(new Node.Block(block));
    }
  }

  /** Says whether it succeeded. The cloud may refuse only a run that leaves objects out. */
  boolean apply(List<SourceFile> files, Plan plan, boolean pipelined) {
    history.append("--- apply, pipelined: ").append(pipelined).append('\n');
    Diagnostics diagnostics = new Diagnostics();
    cloud.nextApply();

    Replay journal = new Replay();
    try (Engine engine = engine(files, 3, pipelined, diagnostics)) {
      state = engine.apply(plan, NameMap.of(), journal).state();
    }
    Set<String> expected =
        plan.targets().isEmpty()
            ? Set.of("Injected")
            : Set.of("Injected", "Refused", "Argument is still unknown");
    assertThat(diagnostics.list())
        .as(() -> history + "" + cloud.refusals)
        .allMatch(each -> !each.isError() || expected.contains(each.summary()));
    assertThat(journal.objects).as(history::toString).isEqualTo(state.objects());
    assertThat(journal.open).as(history::toString).isEmpty();
    assertThat(objects().values())
        .as(history::toString)
        .containsExactlyInAnyOrderElementsOf(cloud.objects.values());
    return !diagnostics.hasErrors();
  }

  /** The managed objects of the state. */
  Map<ObjectAddress, Value> objects() {
    Map<ObjectAddress, Value> objects = new TreeMap<>();
    state
        .objects()
        .forEach((address, object) -> {
          if (address.name().isManaged()) {
            objects.put(address, object.decode(address, cloud.resource(ResourceMode.MANAGED, "")));
          }
        });
    return objects;
  }

  /** Each object's arguments, with addresses in the place of ids. */
  Map<ObjectAddress, List<Object>> outline() {
    Map<Value, ObjectAddress> owners = new HashMap<>();
    objects().forEach((address, object) -> owners.put(object.attribute("id"), address));
    Map<ObjectAddress, List<Object>> outline = new TreeMap<>();
    objects()
        .forEach((address, object) ->
            outline.put(
                address,
                List.of(
                    object.attribute("label"),
                    object.attribute("generation"),
                    object.attribute("note"),
                    object.attribute("links").elements().stream().map(owners::get).toList(),
                    object.attribute("anchors").elements().stream().map(owners::get).toList())));
    return outline;
  }

  private Engine engine(
      List<SourceFile> files, int parallelism, boolean pipelined, Diagnostics diagnostics) {
    LoadOptions plain = LoadOptions.of(ConfigFiles.of(files), Map.of());
    Configuration configuration =
        ConfigLoader.load(
            new LoadOptions(
                plain.files(),
                ".",
                plain.modules(),
                plain.defaultRegistry(),
                dialect,
                plain.early()),
            diagnostics);
    Listener listener =
        event -> {
          synchronized (history) {
            if (event instanceof Event.Finished finished
                && finished.operation() != Event.Operation.REFRESH) {
              history.append(finished.operation() + " " + finished.address() + "\n");
            } else if (event instanceof Event.Failed) {
              history.append(event + "\n");
            }
          }
        };
    Services services =
        new Services(
            cloud,
            new Provisioners(NameMap.of(), ObjectSchema.EMPTY),
            listener,
            new Cancellation(),
            new Secrets(),
            Log.OFF,
            new Slots(parallelism),
            pipelined,
            "default",
            Path.of("/"),
            Path.of("/"),
            null,
            StandIns.NONE,
            Upstreams.NONE);
    return new Engine(configuration, services, diagnostics);
  }

  private static final class Replay implements Recorder {
    final Map<ObjectAddress, StoredObject> objects = new HashMap<>();
    final Set<Intent> open = new HashSet<>();

    @Override
    public synchronized void begin(State prior, List<ObjectAddress> imported) {
      objects.putAll(prior.objects());
    }

    @Override
    public synchronized void intend(Intent intent) {
      open.add(intent);
    }

    @Override
    public synchronized void record(List<Edit> edits, Intent settled) {
      edits.forEach(edit -> objects.compute(edit.address(), (_, _) -> edit.object()));
      open.remove(settled);
    }
  }
}
