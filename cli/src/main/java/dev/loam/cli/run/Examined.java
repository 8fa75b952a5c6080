package dev.loam.cli.run;

import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.RunFlags;
import dev.loam.config.tree.Configuration;
import dev.loam.engine.explain.Explainer;
import dev.loam.engine.explain.OtherRoots;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.explain.Explanation;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.run.InternalErrors;
import dev.loam.run.project.Project;
import dev.loam.run.root.Planning;
import dev.loam.storage.format.SavedPlan;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A saved plan, or one that is made only to be looked at, with the configuration behind it. */
public record Examined(Context context, Project project, Configuration configuration, Plan plan) {
  /** Those that shape the plan that is made when none is given. */
  public static final List<Flag> FLAGS =
      List.of(
          Flags.VAR,
          Flags.VAR_FILE,
          Flags.TARGET,
          Flags.TARGET_FILE,
          Flags.EXCLUDE,
          Flags.EXCLUDE_FILE,
          Flags.REPLACE,
          Flags.INVOKE,
          Flags.DESTROY,
          Flags.REFRESH,
          Flags.LOCK,
          Flags.LOCK_TIMEOUT,
          RunFlags.CONVERGE);

  /** Prints nothing on standard output, which belongs to the command's document. */
  public static Examined of(
      Context context, Arguments arguments, Project project, @Nullable String file) {
    if (file != null) {
      SavedPlan saved = project.state().readPlan(file);
      if (arguments.given().stream().anyMatch(given -> FLAGS.contains(given.flag()))) {
        context.notice(
            Diagnostic.warning(
                "Planning flags have no effect here", "A saved plan is shown as it was made."));
      }
      return new Examined(context, project, project.configuration(saved), saved.plan());
    }
    Plan plan =
        Planning.make(
                context,
                project,
                Targets.options(context, arguments, RunFlags.mode(arguments)),
                _ -> {},
                false)
            .explainable(project);
    List<Diagnostic> errors =
        project.diagnostics().list().stream().filter(Diagnostic::isError).toList();
    // prevent_destroy refuses the very change that someone would ask about.
    if (!errors.isEmpty() && plan.changes().stream().noneMatch(ResourceChange::isChange)) {
      throw new DiagnosticException(errors);
    }
    Plan told =
        plan.withBackground(
            plan.background()
                .with(
                    Stream.concat(
                            context.notices().stream(), plan.background().diagnostics().stream())
                        .toList()));
    project.diagnostics().list().stream()
        .filter(diagnostic -> !diagnostic.isError())
        .forEach(context::notice);
    context.report(errors);
    return new Examined(context, project, project.configuration(), told);
  }

  public Explainer explainer() {
    return new Explainer(
        configuration,
        plan,
        project.providers(),
        context.secrets(),
        project.early(),
        OtherRoots.NONE);
  }

  /** Costs nothing for a plan that replaces nothing. */
  public List<Explanation> replacements() {
    try {
      return plan.changes().stream().anyMatch(change -> change.action().isReplace())
          ? explainer().replacements()
          : List.of();
    } catch (RuntimeException e) {
      // The plan is sound without its causes, and must stay usable.
      context.notice(
          InternalErrors.describe(e, "tracing the causes of replacements", context.log())
              .asWarning());
      return List.of();
    }
  }

  /** 1 if the plan was made just now, and only in part. */
  public int status() {
    return project.diagnostics().hasErrors() ? 1 : 0;
  }
}
