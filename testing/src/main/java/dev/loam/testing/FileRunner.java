package dev.loam.testing;

import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Dialect;
import dev.loam.config.tree.TestFile;
import dev.loam.config.tree.TestRun;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.event.TestEvent;
import dev.loam.model.event.TestStatus;
import dev.loam.model.run.InternalErrors;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Carries out the runs of one test file, and then destroys what they made. */
final class FileRunner {
  private final Bench bench;
  private final TestFile file;
  private final Consumer<TestEvent> listener;
  private final Dialect dialect;
  private final FileScope scope;
  private final Map<String, TestState> states = new ConcurrentHashMap<>();
  private volatile boolean broken;

  FileRunner(Bench bench, Configuration root, TestFile file, Consumer<TestEvent> listener) {
    this.bench = bench;
    this.file = file;
    this.listener = listener;
    dialect = root.dialect();
    scope = new FileScope(file, root.root().variables(), bench);
  }

  /** Reports whatever goes wrong, so that the clean-up is always reached. */
  static void attempt(Bench bench, Diagnostics diagnostics, Runnable work) {
    try {
      work.run();
    } catch (DiagnosticException e) {
      diagnostics.addAll(e.diagnostics());
    } catch (RuntimeException | Error e) {
      diagnostics.add(InternalErrors.describe(e, "running a test", bench.log()));
    }
  }

  /** The status of each run. */
  List<TestStatus> run() {
    Map<String, CompletableFuture<TestStatus>> results = new LinkedHashMap<>();
    for (int i = 0; i < file.runs().size(); i++) {
      TestRun run = file.runs().get(i);
      CompletableFuture<?>[] before =
          Schedule.prerequisites(file, i).stream()
              .map(earlier -> results.get(earlier.name()))
              .toArray(CompletableFuture<?>[]::new);
      results.put(
          run.name(),
          CompletableFuture.allOf(before)
              .thenApplyAsync(_ -> run(run), Thread::startVirtualThread));
    }
    return results.values().stream()
        .map(result -> result.exceptionally(_ -> TestStatus.ERROR).join())
        .toList();
  }

  private TestStatus run(TestRun run) {
    if (broken || bench.isStopping()) {
      listener.accept(notRun(file, run, TestStatus.SKIP, List.of()));
      return TestStatus.SKIP;
    }
    listener.accept(new TestEvent.RunStarted(file.name(), run.name()));
    TestEvent.RunEnded ended =
        new RunAttempt(
                bench,
                file,
                run,
                scope,
                states.computeIfAbsent(run.stateKey(), _ -> new TestState(bench, file)))
            .run();
    if (ended.status() == TestStatus.ERROR || ended.status() == TestStatus.SKIP) {
      broken = true;
    }
    listener.accept(ended);
    return ended.status();
  }

  static TestEvent.RunEnded notRun(
      TestFile file, TestRun run, TestStatus status, List<Diagnostic> diagnostics) {
    return new TestEvent.RunEnded(
        file.name(), run.name(), status, diagnostics, null, null, Instant.now(), Duration.ZERO);
  }

  /**
   * The errors of the file itself. For Terraform, those of variables that no run needed count too.
   */
  List<Diagnostic> faults() {
    if (dialect == Dialect.TERRAFORM && !bench.isStopping()) {
      scope.settleAll();
    }
    return scope.faults();
  }

  /** Destroys the states, that of the latest run first, and says whether nothing is left. */
  boolean cleanUp() {
    if (!file.runs().isEmpty()) {
      listener.accept(new TestEvent.TearingDown(file.name()));
    }
    boolean clean = true;
    for (TestRun run : file.runs().reversed()) {
      if (states.get(run.stateKey()) instanceof TestState shared && run.equals(shared.lastRun())) {
        listener.accept(new TestEvent.Destroying(file.name(), run.name()));
        TestEvent.Destroyed destroyed = shared.destroy();
        clean &= destroyed.diagnostics().isEmpty() && destroyed.left().isEmpty();
        listener.accept(destroyed);
      }
    }
    return clean;
  }
}
