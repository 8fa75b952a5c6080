package dev.loam.testing;

import static java.util.Objects.requireNonNull;

import dev.loam.config.load.ConfigLoader;
import dev.loam.config.load.LoadOptions;
import dev.loam.config.load.TestFiles;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.TestFile;
import dev.loam.config.tree.TestRun;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.event.TestEvent;
import dev.loam.model.event.TestStatus;
import dev.loam.testing.mock.FileValues;
import dev.loam.testing.mock.Substitutes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Consumer;

/** Runs or validates test files. */
public final class Suite {
  private Suite() {}

  /**
   * Runs the files one after another. {@code root} is the root module, as it is without any test.
   */
  public static TestStatus run(
      Bench bench, Configuration root, List<TestFile> files, Consumer<TestEvent> listener) {
    SequencedMap<String, List<String>> names = new LinkedHashMap<>();
    files.forEach(file -> names.put(file.name(), file.runs().stream().map(TestRun::name).toList()));
    listener.accept(new TestEvent.Found(names));
    List<TestStatus> all = new ArrayList<>();
    TestStatus overall = TestStatus.PASS;
    for (TestFile file : files) {
      listener.accept(new TestEvent.FileStarted(file.name()));
      List<Diagnostic> found = new ArrayList<>(Schedule.cycles(file));
      List<TestStatus> runs = found.isEmpty() ? refuseMistakenRuns(file, listener) : List.of();
      TestStatus status = TestStatus.ERROR;
      if (found.isEmpty() && runs.isEmpty()) {
        FileRunner runner = new FileRunner(bench, root, file, listener);
        runs = runner.run();
        boolean clean = runner.cleanUp();
        found.addAll(runner.faults());
        if (clean && found.isEmpty()) {
          status = runs.stream().reduce(TestStatus::worse).orElse(TestStatus.PASS);
        }
        found.addAll(strays(file, root));
      }
      listener.accept(new TestEvent.FileEnded(file.name(), status, found));
      all.addAll(runs);
      overall = overall.worse(status);
    }
    overall = bench.isStopping() ? TestStatus.ERROR : overall;
    listener.accept(new TestEvent.Ended(overall, all));
    return overall;
  }

  /** Reports the runs that are wrong as written. With any of those, nothing in the file is run. */
  private static List<TestStatus> refuseMistakenRuns(TestFile file, Consumer<TestEvent> listener) {
    List<TestStatus> refused = new ArrayList<>();
    for (TestRun run : file.runs()) {
      List<Diagnostic> mistakes = Expectations.mistakes(run);
      if (!mistakes.isEmpty()) {
        listener.accept(FileRunner.notRun(file, run, TestStatus.ERROR, mistakes));
        refused.add(TestStatus.ERROR);
      }
    }
    return refused;
  }

  /**
   * Checks what can be checked without running: the providers that runs pass, the overrides, and
   * the modules that runs name.
   */
  public static void validate(
      LoadOptions options,
      Configuration root,
      List<TestFile> files,
      Consumer<Configuration> validator,
      Diagnostics diagnostics) {
    Set<String> validated = new HashSet<>();
    for (TestFile file : files) {
      diagnostics.addAll(strays(file, root));
      for (TestRun run : file.runs()) {
        diagnostics.addAll(Expectations.mistakes(run));
        try {
          Substitutes substitutes = new Substitutes(file, run, FileValues.NONE);
          Configuration tested =
              run.module() == null
                  ? substitutes.install(root)
                  : load(options, file, run, substitutes);
          diagnostics.addAll(Substitutes.strays(run.overrides(), tested));
          if (run.module() != null && validated.add(tested.root().directory())) {
            validator.accept(tested);
          }
        } catch (DiagnosticException e) {
          diagnostics.addAll(e.diagnostics());
        }
      }
    }
  }

  private static List<Diagnostic> strays(TestFile file, Configuration root) {
    return file.runs().stream().allMatch(run -> run.module() == null)
        ? Substitutes.strays(file.overrides(), root)
        : List.of();
  }

  /** The module that a run tests, with the file's providers. */
  static Configuration load(LoadOptions root, TestFile file, TestRun run, Substitutes substitutes) {
    Diagnostics found = new Diagnostics();
    LoadOptions options = TestFiles.optionsFor(root, file, run, found);
    found.throwIfErrors();
    Configuration configuration =
        ConfigLoader.load(requireNonNull(options), substitutes::install, found);
    found.throwIfErrors();
    return configuration;
  }
}
