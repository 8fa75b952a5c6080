package dev.loam.testing;

import static java.util.Objects.requireNonNull;

import dev.loam.config.load.TestFiles;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.TestFile;
import dev.loam.config.tree.TestRun;
import dev.loam.config.variables.InputValue;
import dev.loam.engine.Engine;
import dev.loam.engine.apply.Applied;
import dev.loam.engine.plan.PlanRequest;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.Target;
import dev.loam.model.event.TestEvent;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.Targeting;
import dev.loam.model.state.Attempt;
import dev.loam.model.state.State;
import dev.loam.testing.mock.Substitutes;
import dev.loam.values.NameMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One of a test file's states, with what it takes to destroy it. Only one run uses it at a time.
 */
final class TestState {
  /** A run's module and inputs, as they were when it ran. */
  record Setting(
      TestRun run,
      Configuration configuration,
      Substitutes substitutes,
      NameMap<InputValue> inputs) {}

  private final Bench bench;
  private final TestFile file;
  private State state = State.EMPTY;
  private Bench.@Nullable KeptState kept;
  private @Nullable Setting last;

  TestState(Bench bench, TestFile file) {
    this.bench = bench;
    this.file = file;
  }

  State state() {
    return state;
  }

  /** The last run that applied anything here. */
  @Nullable TestRun lastRun() {
    return last == null ? null : last.run();
  }

  Applied apply(Engine engine, Plan plan, Setting setting) {
    if (kept == null) {
      kept = bench.newState(TestFiles.label(file) + "." + setting.run().name());
    }
    last = setting;
    Applied applied = engine.apply(plan, setting.inputs(), kept.record());
    state = applied.state();
    kept.save(state);
    return applied;
  }

  TestEvent.Destroyed destroy() {
    Setting setting = requireNonNull(last);
    Bench.KeptState files = requireNonNull(kept);
    Diagnostics diagnostics = new Diagnostics();
    if (!left(files).isEmpty()) {
      List<Target> stuck = destroy(setting, Targeting.EVERYTHING, diagnostics);
      if (!stuck.isEmpty()) {
        destroy(setting, new Targeting(stuck, true), diagnostics);
      }
    }
    List<ObjectAddress> left = left(files);
    if (left.isEmpty() && !diagnostics.hasErrors()) {
      FileRunner.attempt(bench, diagnostics, files::discard);
    }
    // The run has already shown the configuration's warnings.
    return new TestEvent.Destroyed(
        file.name(),
        setting.run().name(),
        diagnostics.list().stream().filter(Diagnostic::isError).toList(),
        left,
        files.location());
  }

  /** If the plan fails, gives the objects that it could not plan, so that the rest can still go. */
  private List<Target> destroy(Setting setting, Targeting targets, Diagnostics reported) {
    Diagnostics diagnostics = new Diagnostics();
    List<Target> stuck = new ArrayList<>();
    FileRunner.attempt(
        bench,
        diagnostics,
        () -> {
          try (Engine engine =
              bench.engine(setting.configuration(), setting.substitutes(), true, diagnostics)) {
            Plan plan = engine.plan(PlanRequest.cleanUp(state, setting.inputs(), targets)).plan();
            if (!plan.errored()) {
              apply(engine, plan, setting);
              return;
            }
            Set<ObjectAddress> unplanned = new TreeSet<>(plan.prior().objects().keySet());
            plan.changes().forEach(change -> unplanned.remove(change.address()));
            unplanned.stream()
                .filter(address -> address.name().isManaged())
                .forEach(address -> stuck.add(Target.of(address.instance())));
          }
        });
    reported.addAll(diagnostics.list());
    return stuck;
  }

  private List<ObjectAddress> left(Bench.KeptState files) {
    return Stream.concat(
            state.objects().keySet().stream(), files.unsettled().stream().map(Attempt::address))
        .filter(address -> address.name().isManaged())
        .distinct()
        .toList();
  }
}
