package dev.loam.cli.test;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.context.Tests;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.DisplayFlags;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.config.load.ConfigLoader;
import dev.loam.config.load.LoadOptions;
import dev.loam.config.load.TestFiles;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.TestFile;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.FileErrors;
import dev.loam.hcl.source.Suggestions;
import dev.loam.model.event.TestEvent;
import dev.loam.model.event.TestStatus;
import dev.loam.run.project.Project;
import dev.loam.testing.Suite;
import dev.loam.views.run.RunView;
import dev.loam.views.testing.JUnitReport;
import dev.loam.views.testing.TestJson;
import dev.loam.views.testing.TestText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** {@code loam test} */
public final class TestCommand implements Command {
  private static final Flag FILTER =
      Flag.valued("filter", "FILE", "Run only this test file. May be repeated.");
  private static final Flag VERBOSE =
      Flag.toggle("verbose", "Print the plan or the state of each run.");
  private static final Flag JUNIT =
      Flag.valued("junit-xml", "FILE", "Also write the results here, as JUnit XML.");
  private static final Flag CLOUD_RUN = Flag.valued("cloud-run", "SOURCE", "");

  @Override
  public Usage usage() {
    return Usage.of(
            "Run the module's test files. They create real objects unless they use mocks, and"
                + " destroy them at the end.",
            FILTER,
            Flags.TEST_DIRECTORY,
            VERBOSE,
            JUNIT,
            Flags.JSON_EVENTS,
            Flags.PARALLELISM,
            Flags.NO_COLOR,
            CLOUD_RUN)
        .with(Flags.VARIABLES)
        .with(DisplayFlags.PROGRESS)
        .ignoringOperands();
  }

  @Override
  public int run(Context context, Arguments arguments) {
    RunView view = context.startView(arguments);
    arguments.refuse(CLOUD_RUN, "HCP Terraform");
    Project project = context.project(arguments);
    project.plugins().warm();
    Diagnostics loading = project.diagnostics();
    LoadOptions options = project.loading().installed();
    List<TestFile> files = chosen(context, arguments, Tests.load(context, arguments, loading));
    Configuration root = ConfigLoader.loadForInstall(options, loading);
    List<Configuration> modules =
        files.stream()
            .flatMap(file -> TestFiles.modules(options, file, loading).values().stream())
            .toList();
    loading.throwIfErrors();
    project.plugins().check(root);
    modules.forEach(project.plugins()::check);
    ProjectBench bench = new ProjectBench(context, arguments, project, options);
    view.diagnostics(loading.list());
    view.diagnostics(new LeftBehind(context, project).warnings());
    boolean verbose = arguments.isOn(VERBOSE);
    Consumer<TestEvent> shown =
        arguments.isOn(Flags.JSON)
            ? new TestJson(context.terminal(), project.providers(), verbose)
            : new TestText(context.terminal(), project.providers(), verbose);
    String reportFile = arguments.text(JUNIT);
    JUnitReport report = reportFile == null ? null : new JUnitReport(context.secrets());
    context.stopGracefully();
    TestStatus status =
        Suite.run(bench, root, files, report == null ? shown : report.andThen(shown));
    if (reportFile != null && report != null) {
      try {
        Files.write(context.resolve(reportFile), report.document());
      } catch (IOException e) {
        throw new DiagnosticException("Cannot write " + reportFile, FileErrors.reason(e) + ".");
      }
    }
    return status.isFailure() ? 1 : 0;
  }

  private static List<TestFile> chosen(Context context, Arguments arguments, List<TestFile> files) {
    List<String> wanted =
        arguments.all(FILTER).stream().map(name -> Path.of(name).normalize().toString()).toList();
    List<String> names = files.stream().map(TestFile::name).toList();
    wanted.stream()
        .filter(name -> !names.contains(name))
        .forEach(name ->
            context
                .terminal()
                .errorLine(
                    "Warning: -filter matches no test file: "
                        + name
                        + "."
                        + Suggestions.hint(name, names)));
    return files.stream().filter(file -> wanted.isEmpty() || wanted.contains(file.name())).toList();
  }
}
