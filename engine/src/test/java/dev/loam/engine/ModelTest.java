package dev.loam.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.config.load.ConfigFiles;
import dev.loam.config.load.ConfigLoader;
import dev.loam.config.load.LoadOptions;
import dev.loam.config.tree.Configuration;
import dev.loam.engine.eval.Services;
import dev.loam.engine.eval.StandIns;
import dev.loam.engine.plan.PlanRequest;
import dev.loam.engine.task.Slots;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.event.Event;
import dev.loam.model.event.Listener;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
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
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random configurations, edits and failures against a cloud that tolerates no dangling reference. A
 * cycle would hang an apply.
 */
class ModelTest {
  private final StringBuilder history = new StringBuilder();
  private Cloud cloud;
  private State state = State.EMPTY;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 150));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void stateFollowsTheCloudAndConverges(int seed) {
    Random random = new Random(seed);
    cloud = new Cloud(new Random(~seed));
    RandomConfiguration configuration = new RandomConfiguration(random);
    for (int round = 0; round < 10; round++) {
      for (int edits = round == 0 ? 25 : 1 + random.nextInt(6); edits > 0; edits--) {
        configuration.edit();
      }
      cloud.failureRate = random.nextBoolean() ? 0.25 : 0;
      run(configuration.text(), PlanMode.NORMAL);
      if (cloud.failureRate == 0) {
        assertThat(run(configuration.text(), PlanMode.NORMAL).applyable())
            .as(history::toString)
            .isFalse();
      }
    }
    cloud.failureRate = 0;
    run(configuration.text(), PlanMode.DESTROY);
    assertThat(cloud.objects).as(history::toString).isEmpty();
  }

  private Plan run(String text, PlanMode mode) {
    history.append("\n--- ").append(mode).append('\n').append(text);
    Diagnostics diagnostics = new Diagnostics();
    Configuration configuration =
        ConfigLoader.load(
            LoadOptions.of(ConfigFiles.of(List.of(new SourceFile("main.tf", text))), Map.of()),
            diagnostics);
    Listener listener =
        event -> {
          if (!(event instanceof Event.Started)
              && !(event instanceof Event.Finished finished
                  && finished.operation() == Event.Operation.REFRESH)) {
            synchronized (history) {
              history.append(event).append('\n');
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
            new Slots(3),
            "default",
            Path.of("/"),
            Path.of("/"),
            null,
            StandIns.NONE);
    try (Engine engine = new Engine(configuration, services, diagnostics)) {
      Plan plan = engine.plan(PlanRequest.of(mode, state, NameMap.of())).plan();
      Replay journal = new Replay();
      state = engine.apply(plan, NameMap.of(), journal).state();
      assertThat(cloud.refusals).as(history::toString).isEmpty();
      assertThat(diagnostics.list())
          .as(history::toString)
          .allMatch(diagnostic -> !diagnostic.isError() || diagnostic.summary().equals("Injected"));
      assertThat(journal.objects).as(history::toString).isEqualTo(state.objects());
      assertThat(journal.open).as(history::toString).isEmpty();
      assertThat(
              state.objects().entrySet().stream()
                  .map(entry ->
                      entry
                          .getValue()
                          .decode(entry.getKey(), cloud.resource(ResourceMode.MANAGED, ""))))
          .as(history::toString)
          .containsExactlyInAnyOrderElementsOf(cloud.objects.values());
      return plan;
    }
  }

  private static final class Replay implements Recorder {
    final Map<ObjectAddress, StoredObject> objects = new HashMap<>();
    final Set<Intent> open = new HashSet<>();

    @Override
    public synchronized void begin(State prior) {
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
