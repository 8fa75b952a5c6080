package dev.loam.cli.run;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.context.Tests;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.DisplayFlags;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.run.project.Project;
import dev.loam.storage.encryption.Encryption;
import dev.loam.testing.Suite;
import dev.loam.views.diagnostic.DiagnosticJson;
import dev.loam.views.diagnostic.DiagnosticText;
import java.util.List;

/** {@code loam validate} */
public final class ValidateCommand implements Command {
  private static final Flag NO_TESTS = Flag.toggle("no-tests", "Leave the test files out.");
  private static final Flag QUERY = Flag.toggle("query", "Check the .tfquery.hcl files too.");

  @Override
  public Usage usage() {
    return Usage.of(
            "Check the configuration, without reading any state or real object.",
            NO_TESTS,
            Flags.TEST_DIRECTORY,
            QUERY,
            Flags.JSON,
            Flags.NO_COLOR)
        .with(Flags.VARIABLES)
        .with(DisplayFlags.PROGRESS)
        .taking("[FOLDER]", 0, 1);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    String folder = arguments.operands().isEmpty() ? "." : arguments.operands().getFirst();
    Project project = context.project(arguments, folder);
    Diagnostics diagnostics = project.diagnostics();
    try {

      project.plugins().warm();
      Encryption.checkLayout(project.configuration().root().encryption(), diagnostics);
      project
          .engine(
              arguments.isOn(QUERY) ? project.withQueries() : project.configuration(),
              _ -> {},
              diagnostics)
          .validate();
      if (!arguments.isOn(NO_TESTS)) {
        Suite.validate(
            project.loading().installed(),
            project.configuration(),
            Tests.load(context, arguments, folder, diagnostics),
            module -> project.engine(module, _ -> {}, diagnostics).validate(),
            diagnostics);
      }
    } catch (DiagnosticException e) {
      diagnostics.addAll(e.diagnostics());
    }
    if (arguments.isOn(Flags.JSON)) {
      DiagnosticJson.printValidation(context.terminal(), diagnostics.list());
    } else {
      new DiagnosticText(context.terminal()).printValidation(diagnostics.list());
    }
    return diagnostics.hasErrors() ? 1 : 0;
  }

  @Override
  public void reportAsJson(Context context, List<Diagnostic> misuse) {
    DiagnosticJson.printValidation(context.terminal(), misuse);
  }
}
