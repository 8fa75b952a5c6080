package dev.loam.cli.estate;

import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.RunFlags;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.event.RootOutcome;
import dev.loam.run.estate.EstateFile;
import dev.loam.run.estate.EstatePlan;
import dev.loam.run.estate.EstatePlanner;
import dev.loam.run.estate.LeftOut;
import dev.loam.run.estate.RootChoice;
import dev.loam.run.work.EstateSite;
import dev.loam.run.work.RootPlan;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An estate's saved plan, or one that is made only to be looked at.
 *
 * @param shown the roots that the flags ask about
 */
record ExaminedEstate(EstatePlan plan, List<RootPlan> shown, int status) {
  /** Prints nothing on standard output, which belongs to the command's document. */
  static ExaminedEstate of(
      Context context, Arguments arguments, EstateSite site, @Nullable String file) {
    if (file != null) {
      EstatePlan plan = EstateFile.read(file, site);
      return new ExaminedEstate(plan, named(plan, arguments), 0);
    }
    EstatePlanning planning =
        EstatePlanning.of(context, arguments, site, RunFlags.mode(arguments)).withUpstreams();
    EstatePlanner.Planned planned = planning.plan();
    context.report(
        planned.diagnostics().values().stream()
            .flatMap(List::stream)
            .filter(Diagnostic::isError)
            .toList());
    return new ExaminedEstate(
        PlanListing.withRemarks(
            context,
            planned,
            LeftOut.warnings(planning.estate(), planned.plan(), planning.runner())),
        named(planned.plan(), arguments),
        planned.plan().unplanned().isEmpty() ? 0 : 1);
  }

  private static List<RootPlan> named(EstatePlan plan, Arguments arguments) {
    Set<String> names =
        RootChoice.matching(
            Stream.concat(
                    plan.roots().stream().map(RootPlan::name),
                    plan.unplanned().stream().map(RootOutcome::root))
                .toList(),
            arguments.all(EstateFlags.ROOT));
    return plan.roots().stream().filter(root -> names.contains(root.name())).toList();
  }
}
