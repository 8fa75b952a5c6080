package dev.loam.testing;

import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.TestFile;
import dev.loam.config.tree.TestRun;
import dev.loam.config.variables.InputValue;
import dev.loam.engine.Engine;
import dev.loam.engine.apply.Applied;
import dev.loam.engine.eval.ModuleScope;
import dev.loam.engine.plan.Deferring;
import dev.loam.engine.plan.PlanRequest;
import dev.loam.engine.plan.Planned;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Suggestions;
import dev.loam.model.event.TestEvent;
import dev.loam.model.event.TestStatus;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.Targeting;
import dev.loam.model.state.State;
import dev.loam.testing.mock.Substitutes;
import dev.loam.values.NameMap;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Carries out one run block. */
final class RunAttempt {
  private final Bench bench;
  private final TestFile file;
  private final TestRun run;
  private final FileScope scope;
  private final TestState shared;
  private final Diagnostics reported = new Diagnostics();
  private TestStatus status = TestStatus.ERROR;
  private @Nullable Plan planned;
  private @Nullable State applied;

  RunAttempt(Bench bench, TestFile file, TestRun run, FileScope scope, TestState shared) {
    this.bench = bench;
    this.file = file;
    this.run = run;
    this.scope = scope;
    this.shared = shared;
  }

  TestEvent.RunEnded run() {
    Instant started = Instant.now();
    FileRunner.attempt(bench, reported, this::carryOut);
    // The file reports its own errors, and a run that met no other counts as skipped.
    List<Diagnostic> own = reported.list().stream().filter(each -> !scope.isFault(each)).toList();
    boolean skipped =
        own.size() < reported.list().size() && own.stream().noneMatch(Diagnostic::isError);
    return new TestEvent.RunEnded(
        file.name(),
        run.name(),
        skipped ? TestStatus.SKIP : status,
        own,
        planned,
        applied,
        started,
        Duration.between(started, Instant.now()));
  }

  private void carryOut() {
    Substitutes substitutes = new Substitutes(file, run, scope);
    Configuration configuration = Suite.load(bench.root(), file, run, substitutes);
    reported.addAll(Substitutes.strays(run.overrides(), configuration));
    warnOfUnusedVariables(configuration.root());
    scope.settle(Schedule.inAssertions(run), run.variables().keySet());
    NameMap<InputValue> own =
        run.variables().mapValues((_, attribute) -> scope.evaluate(attribute));
    TestState.Setting setting =
        new TestState.Setting(
            run, configuration, substitutes, scope.inputs(own, configuration.root().variables()));
    TestRun.Options options = run.options();
    Diagnostics planning = new Diagnostics();
    try (Engine engine = bench.engine(configuration, substitutes, false, planning)) {
      Planned result =
          engine.plan(
              new PlanRequest(
                  options.refreshOnly() ? PlanMode.REFRESH_ONLY : PlanMode.NORMAL,
                  shared.state(),
                  setting.inputs(),
                  options.refresh(),
                  new Targeting(options.targets(), false),
                  options.replace(),
                  null,
                  Deferring.NEVER,
                  true));
      Expectations expectations = new Expectations(run, configuration, result.plan().checks());
      if (run.applies()) {
        // Checks are looked at again after the apply, and only that result counts.
        reported.addAll(expectations.beforeApply(planning.list()));
        reported.addAll(
            planning.list().stream()
                .filter(diagnostic -> !expectations.isAboutCheck(diagnostic))
                .toList());
        reported.throwIfErrors();
        apply(result, setting, own);
      } else {
        reported.addAll(expectations.unexpected(planning.list()));
        reported.addAll(expectations.missing(planning.list()));
        reported.throwIfErrors();
        planned = result.plan();
        conclude(new Assertions(result.scope(), scope, own), TestStatus.PASS);
      }
    }
  }

  private void apply(Planned made, TestState.Setting setting, NameMap<InputValue> own) {
    Diagnostics applying = new Diagnostics();
    try (Engine engine =
        bench.engine(setting.configuration(), setting.substitutes(), false, applying)) {
      Applied result = shared.apply(engine, made.plan(), setting);
      Expectations expectations =
          new Expectations(run, setting.configuration(), result.state().checks());
      reported.addAll(expectations.unexpected(applying.list()));
      reported.throwIfErrors();
      reported.addAll(expectations.missing(applying.list()));
      applied = result.state();
      // Applying a refresh works nothing out again.
      ModuleScope values = run.options().refreshOnly() ? made.scope() : result.scope();
      conclude(
          new Assertions(values, scope, own),
          reported.hasErrors() ? TestStatus.FAIL : TestStatus.PASS);
    }
  }

  private void conclude(Assertions assertions, TestStatus soFar) {
    TestStatus checked = assertions.check(run.assertions(), reported);
    scope.ended(run, assertions.outputs());
    status = soFar.worse(checked);
  }

  private void warnOfUnusedVariables(ModuleConfig root) {
    Set<String> used = new HashSet<>(root.variables().keySet());
    Schedule.inAssertions(run)
        .filter(reference -> reference.root().equals("var"))
        .forEach(reference -> used.add(reference.attributeAt(0)));
    run.variables()
        .forEach((name, attribute) -> {
          if (!used.contains(name)) {
            reported.warning(
                "Value for an undeclared variable",
                "The tested module has no variable \""
                    + name
                    + "\"."
                    + Suggestions.hint(name, root.variables().keySet()),
                attribute.nameRange());
          }
        });
  }
}
