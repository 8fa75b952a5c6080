package dev.loam.cli.run;

import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Flag;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.FileErrors;
import dev.loam.model.explain.Review;
import dev.loam.model.state.State;
import dev.loam.run.project.Project;
import dev.loam.run.root.Applying;
import dev.loam.views.html.PlanPage;
import dev.loam.views.html.ReportedApply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code -report}: the page about an apply. */
record Report(Context context, Project project, @Nullable String file) {
  static final Flag REPORT =
      Flag.valued(
          "report", "FILE", "Write a web page with the changes, their outcomes and a timeline.");

  /** Refuses a place that cannot be written now, rather than after the changes. */
  Report {
    if (file != null) {
      Path path = context.resolve(file);
      if (Files.isDirectory(path)
          || !(path.getParent() instanceof Path folder
              && Files.isDirectory(folder)
              && Files.isWritable(Files.exists(path) ? path : folder))) {
        throw new DiagnosticException(
            "Cannot write " + file,
            "-report needs the name of a file, in a folder that exists and can be written.");
      }
    }
  }

  /** A failure only warns: the exit status is about the changes. */
  void write(Applying applying, boolean succeeded) {
    if (file == null) {
      return;
    }
    List<Review> reviews =
        applying.plans().stream()
            .map(each ->
                new Examined(context, project, each.configuration(), each.plan())
                    .explainer()
                    .review())
            .toList();
    State state = applying.results().getLast().state();
    ReportedApply outcome =
        new ReportedApply(
            succeeded,
            applying.account(),
            applying.results().stream()
                .flatMap(result -> result.timeline().timings().stream())
                .toList(),
            Stream.concat(context.notices().stream(), applying.reported().stream()).toList(),
            state.checks(),
            state.outputs());
    try {
      Files.write(
          context.resolve(file),
          PlanPage.render(reviews, outcome, project.providers(), context.secrets()));
    } catch (IOException e) {
      context.notice(Diagnostic.warning("Cannot write " + file, FileErrors.reason(e) + "."));
    }
  }
}
