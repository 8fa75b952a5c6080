package dev.loam.cli.estate;

import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.DisplayFlags;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.RunFlags;
import dev.loam.cli.flags.Usage;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.FileErrors;
import dev.loam.model.run.Shell;
import dev.loam.run.estate.EstateFile;
import dev.loam.run.estate.EstatePlan;
import dev.loam.run.estate.EstateRounds;
import dev.loam.run.estate.Workforce;
import dev.loam.run.work.EstateSite;
import dev.loam.views.run.EstateView;
import java.io.IOException;
import java.util.function.Function;

/** {@code loam all plan} */
public final class AllPlanCommand implements WorkforceCommand {
  private static final Flag OUT =
      Flag.valued("out", "FILE", "Save the plan, for \"loam all apply FILE\".");

  @Override
  public Usage usage() {
    return Usage.of(
            "Plan all roots as one, each against what the others will be. Nothing is changed.",
            OUT,
            RunFlags.DETAILED,
            Flags.DESTROY,
            Flags.REFRESH_ONLY,
            Flags.REPLACE,
            Flags.INVOKE,
            RunFlags.CONVERGE,
            Flags.JSON_EVENTS,
            DisplayFlags.SHOW_SENSITIVE)
        .with(EstateFlags.CHOOSING)
        .with(EstateFlags.SHAPING)
        .with(EstateFlags.RUNNING)
        .with(DisplayFlags.PROGRESS);
  }

  @Override
  public int run(Context context, Arguments arguments, Function<EstateSite, Workforce> hire) {
    EstateView view = EstateFlags.view(context, arguments);
    EstateSite site = EstateFlags.site(context, arguments, view);
    Workforce workforce = hire.apply(site);
    PlanListing listing = new PlanListing(context, site, view);
    EstatePlan plan =
        listing.plan(
            EstatePlanning.of(context, arguments, site, RunFlags.mode(arguments), workforce));
    String out = arguments.text(OUT);
    if (out != null) {
      try {
        workforce.deliver(out, EstateFile.write(plan, workforce));
      } catch (IOException e) {
        throw new DiagnosticException("Cannot write " + out, FileErrors.reason(e) + ".");
      }
    }
    if (!plan.unplanned().isEmpty()) {
      return 1;
    }
    new EstateRounds().requireProgress(plan);
    if (!plan.incomplete().isEmpty()) {
      listing.notice(
          arguments,
          "This plan cannot show everything yet, in: "
              + String.join(", ", plan.incomplete())
              + ". \"loam all apply -converge\" applies it, and goes on in rounds.");
    }
    if (plan.applyable()
        && out != null
        && !arguments.isOn(Flags.JSON)
        && context.variable("TF_IN_AUTOMATION") == null) {
      context
          .terminal()
          .println(
              "\nSaved the plan to: "
                  + out
                  + "\n\nApply exactly these actions with:\n    loam all apply "
                  + Shell.quote(out));
    }
    return plan.applyable() && arguments.isOn(RunFlags.DETAILED) ? 2 : 0;
  }
}
