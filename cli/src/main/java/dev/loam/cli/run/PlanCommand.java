package dev.loam.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.RunFlags;
import dev.loam.cli.flags.Usage;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.FileErrors;
import dev.loam.model.plan.Plan;
import dev.loam.run.project.Project;
import dev.loam.run.root.Planning;
import dev.loam.storage.disk.RealDisk;
import dev.loam.views.run.RunView;
import java.io.IOException;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/** {@code loam plan} */
public final class PlanCommand implements Command {
  private static final Flag OUT =
      Flag.valued("out", "FILE", "Save the plan, for \"loam apply FILE\".");

  @Override
  public Usage usage() {
    return Usage.of(
            "Show what would change to make the real objects match the configuration. Nothing is"
                + " changed.",
            OUT,
            RunFlags.DETAILED,
            RunFlags.GENERATE,
            RunFlags.CONVERGE)
        .with(Flags.PLANNING)
        .with(RunFlags.SHOWING);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    RunView view = context.startView(arguments);
    String generate = arguments.text(RunFlags.GENERATE);
    requireNew(context, generate);
    Project project = context.project(arguments);
    Planning planning =
        Planning.make(
            context,
            project,
            Targets.options(context, arguments, RunFlags.mode(arguments)),
            view,
            false);
    Plan plan = planning.plan();
    String generated = planning.generated();
    if (generate != null && generated != null) {
      write(context, generate, generated.getBytes(UTF_8));
    }
    String out = arguments.text(OUT);
    if (out != null) {
      write(context, out, project.state().seal(planning.saved(context, project)));
    }
    view.plan(plan, project.providers());
    view.replacements(new Examined(context, project, project.configuration(), plan)::replacements);
    view.diagnostics(project.diagnostics().list());
    if (project.diagnostics().hasErrors()) {
      return 1;
    }
    if (plan.applyable() && context.host().variable("TF_IN_AUTOMATION") == null) {
      view.nextStep(out, generated == null ? null : generate);
    }
    return plan.applyable() && arguments.isOn(RunFlags.DETAILED) ? 2 : 0;
  }

  static void requireNew(Context context, @Nullable String generate) {
    if (generate != null && Files.exists(context.resolve(generate))) {
      throw new DiagnosticException(
          generate + " already exists",
          "Generated configuration goes into a new file, so that nothing is overwritten.");
    }
  }

  /** Both files may hold secrets, so only their owner can read them. */
  static void write(Context context, String name, byte[] content) {
    try {
      RealDisk.writePrivately(context.resolve(name), content);
    } catch (IOException e) {
      throw new DiagnosticException("Cannot write " + name, FileErrors.reason(e) + ".");
    }
  }
}
