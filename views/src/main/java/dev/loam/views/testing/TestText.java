package dev.loam.views.testing;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.event.TestEvent;
import dev.loam.model.event.TestStatus;
import dev.loam.model.schema.Schemas;
import dev.loam.views.diagnostic.DiagnosticText;
import dev.loam.views.terminal.Ansi;
import dev.loam.views.terminal.Terminal;
import dev.loam.views.text.PlanText;
import dev.loam.views.text.StateText;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Test results for people. The lines about files and runs, and the summary, are laid out as
 * Terraform's.
 */
public record TestText(Terminal terminal, Schemas schemas, boolean verbose)
    implements Consumer<TestEvent> {
  @Override
  public synchronized void accept(TestEvent event) {
    switch (event) {
      case TestEvent.Found _, TestEvent.RunStarted _, TestEvent.Destroying _ -> {}
      case TestEvent.FileStarted(String file) -> terminal.println(file + "... in progress");
      case TestEvent.RunEnded run -> run(run);
      case TestEvent.TearingDown(String file) -> terminal.println(file + "... tearing down");
      case TestEvent.Destroyed destroyed -> {
        report(destroyed.diagnostics());
        if (!destroyed.left().isEmpty()) {
          terminal.errorLine(
              "\n"
                  + leftBehind(destroyed)
                  + destroyed.left().stream()
                      .map(address -> "\n  - " + address)
                      .collect(Collectors.joining()));
        }
      }
      case TestEvent.FileEnded(String file, TestStatus status, List<Diagnostic> diagnostics) -> {
        status(file, status);
        report(diagnostics);
      }
      case TestEvent.Ended ended ->
          terminal.print(
              terminal
                  .text()
                  .add("\n")
                  .styled(colour(ended.status()))
                  .add(verdict(ended))
                  .styled(Ansi.RESET)
                  .line(counts(ended)));
    }
  }

  private void run(TestEvent.RunEnded run) {
    status("  run \"" + run.run() + "\"", run.status());
    if (verbose && run.plan() != null) {
      PlanText.print(terminal, run.plan(), schemas);
      terminal.println("");
    } else if (verbose && run.state() != null) {
      terminal.println("");
      StateText.print(terminal, run.state(), schemas);
      terminal.println("");
    }
    report(run.diagnostics());
  }

  private void status(String subject, TestStatus status) {
    terminal.print(
        terminal
            .text()
            .add(subject + "... ")
            .styled(colour(status))
            .add(word(status))
            .styled(Ansi.RESET)
            .line(""));
  }

  private void report(List<Diagnostic> diagnostics) {
    if (!diagnostics.isEmpty()) {
      new DiagnosticText(terminal).print(diagnostics);
    }
  }

  private static String colour(TestStatus status) {
    return status.isFailure() ? Ansi.RED : status == TestStatus.PASS ? Ansi.GREEN : Ansi.GREY;
  }

  static String word(TestStatus status) {
    return status.isFailure() ? "fail" : status.word();
  }

  static String verdict(TestEvent.Ended ended) {
    return ended.status().isFailure() ? "Failure!" : "Success!";
  }

  static String counts(TestEvent.Ended ended) {
    int skipped = ended.count(TestStatus.SKIP);
    return " %d passed, %d failed%s."
        .formatted(
            ended.count(TestStatus.PASS),
            ended.count(TestStatus.FAIL) + ended.count(TestStatus.ERROR),
            skipped == 0 ? "" : ", " + skipped + " skipped");
  }

  static String leftBehind(TestEvent.Destroyed destroyed) {
    return "These objects from %s/%s may still exist, and have to be removed by hand. Their state is kept in %s."
        .formatted(destroyed.file(), destroyed.run(), destroyed.keptIn());
  }
}
