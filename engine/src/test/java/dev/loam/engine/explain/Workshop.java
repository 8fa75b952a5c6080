package dev.loam.engine.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.config.load.ConfigFiles;
import dev.loam.config.load.ConfigLoader;
import dev.loam.config.load.LoadOptions;
import dev.loam.config.tree.Configuration;
import dev.loam.config.variables.InputValue;
import dev.loam.engine.Engine;
import dev.loam.engine.apply.Applied;
import dev.loam.engine.baseline.Baselines;
import dev.loam.engine.eval.Services;
import dev.loam.engine.eval.StandIns;
import dev.loam.engine.eval.Upstreams;
import dev.loam.engine.order.Portion;
import dev.loam.engine.plan.Deferring;
import dev.loam.engine.plan.PlanRequest;
import dev.loam.engine.task.Slots;
import dev.loam.functions.BuiltinFunctions;
import dev.loam.functions.FunctionContext;
import dev.loam.hcl.eval.FunctionTable;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.Target;
import dev.loam.model.explain.Explanation;
import dev.loam.model.plan.Footing;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.Targeting;
import dev.loam.model.provider.Provisioners;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.Log;
import dev.loam.model.run.Secrets;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.state.Baseline;
import dev.loam.model.state.Edit;
import dev.loam.model.state.Intent;
import dev.loam.model.state.Recorder;
import dev.loam.model.state.State;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Some files, a state and its baseline, with the commands that go from one to the next. */
final class Workshop {
  private static final Recorder UNRECORDED =
      new Recorder() {
        @Override
        public void begin(State prior, List<ObjectAddress> imported) {}

        @Override
        public void intend(Intent intent) {}

        @Override
        public void record(List<Edit> edits, Intent settled) {}
      };

  final Warehouse warehouse = new Warehouse();
  final Map<String, String> sources = new TreeMap<>();
  final Map<String, Value> variables = new HashMap<>();
  final Path folder;
  State state = State.EMPTY;
  Baseline baseline = Baseline.NONE;

  /** The folder holds only the files that functions read. */
  Workshop(Path folder) {
    this.folder = folder;
  }

  Plan plan(PlanMode mode, List<Target> targets) {
    Diagnostics found = new Diagnostics();
    try (Engine engine = engine(new Secrets(), found)) {
      Plan plan =
          engine
              .plan(
                  new PlanRequest(
                      mode,
                      state,
                      inputs(),
                      true,
                      new Targeting(targets, false),
                      List.of(),
                      null,
                      Deferring.NEVER,
                      true))
              .plan();
      assertThat(found.list()).as(sources::toString).noneMatch(Diagnostic::isError);
      return plan;
    }
  }

  Plan plan() {
    return plan(PlanMode.NORMAL, List.of());
  }

  void apply(Plan plan) {
    apply(plan, true);
  }

  void apply(Plan plan, boolean maySucceed) {
    Diagnostics found = new Diagnostics();
    Secrets secrets = new Secrets();
    warehouse.applies++;
    try (Engine engine = engine(secrets, found)) {
      Applied applied = engine.apply(plan, inputs(), UNRECORDED);
      state = applied.state();
      baseline =
          Baselines.after(
              new Baselines.Ending(
                  configuration(),
                  engine.graph(),
                  warehouse,
                  secrets,
                  Footing.NONE,
                  inputs(),
                  plan,
                  Portion.WHOLE,
                  applied,
                  maySucceed && !found.hasErrors(),
                  state,
                  Set.of(),
                  false),
              () -> baseline);
    }
  }

  List<Explanation> explain(Plan plan, Baseline evidence) {
    LoadOptions.Early early =
        new LoadOptions.Early(
            Map.of(),
            BuiltinFunctions.table(
                new FunctionContext(folder, null, true, null, FunctionTable.EMPTY)),
            () -> "default",
            folder,
            _ -> null);
    Explainer explainer =
        new Explainer(
            configuration(),
            plan.withBackground(plan.background().with(Footing.NONE, evidence)),
            warehouse,
            new Secrets(),
            early,
            OtherRoots.NONE);
    return plan.shownChanges().stream().map(explainer::explain).toList();
  }

  private NameMap<InputValue> inputs() {
    return NameMap.copyOf(variables)
        .mapValues((_, value) -> new InputValue(value, "by -var", null));
  }

  private Configuration configuration() {
    Diagnostics found = new Diagnostics();
    Configuration loaded =
        ConfigLoader.load(
            LoadOptions.of(
                ConfigFiles.of(
                    List.copyOf(NameMap.copyOf(sources).mapValues(SourceFile::new).values())),
                Map.of()),
            found);
    assertThat(found.list()).as(sources::toString).isEmpty();
    return loaded;
  }

  private Engine engine(Secrets secrets, Diagnostics found) {
    return new Engine(
        configuration(),
        new Services(
            warehouse,
            new Provisioners(NameMap.of(), ObjectSchema.EMPTY),
            _ -> {},
            new Cancellation(),
            secrets,
            Log.OFF,
            new Slots(1),
            false,
            "default",
            folder,
            folder,
            null,
            StandIns.NONE,
            Upstreams.NONE),
        found);
  }
}
