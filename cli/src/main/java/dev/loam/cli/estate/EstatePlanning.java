package dev.loam.cli.estate;

import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.run.Targets;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.Targeting;
import dev.loam.run.estate.Estate;
import dev.loam.run.estate.EstateChecks;
import dev.loam.run.estate.EstatePlan;
import dev.loam.run.estate.EstatePlanner;
import dev.loam.run.estate.EstateRounds;
import dev.loam.run.estate.LocalWorkforce;
import dev.loam.run.estate.Workforce;
import dev.loam.run.root.PlanOptions;
import dev.loam.run.work.EstateSite;
import dev.loam.run.work.RootRunner;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The roots that the flags choose, with the options for each, ready to be planned. */
record EstatePlanning(
    Estate estate, RootRunner runner, Map<String, PlanOptions> chosen, PlanOptions others) {
  /** Throws if the estate as a whole cannot be planned. */
  static EstatePlanning of(Context context, Arguments arguments, EstateSite site, PlanMode mode) {
    return of(context, arguments, site, mode, new LocalWorkforce(site));
  }

  static EstatePlanning of(
      Context context, Arguments arguments, EstateSite site, PlanMode mode, Workforce workforce) {
    PlanOptions options = Targets.options(context, arguments, mode);
    Estate estate = workforce.estate(() -> EstateFlags.load(site, arguments));
    List<Diagnostic> errors = EstateChecks.of(estate);
    if (!errors.isEmpty()) {
      throw new DiagnosticException(errors);
    }
    List<String> names = workforce.chosen(() -> EstateFlags.chosen(estate, arguments));
    if (names.size() > 1 && !(options.targets().isEmpty() && options.replace().isEmpty())) {
      throw new DiagnosticException(
          "An address needs its root",
          "-target, -exclude, -replace and -invoke name things in one root, so choose exactly one"
              + " with -root.");
    }
    return new EstatePlanning(
        estate,
        workforce.runner(estate.roots()),
        names.stream().collect(Collectors.toMap(name -> name, _ -> options)),
        options.limitedTo(Targeting.EVERYTHING, List.of()));
  }

  EstatePlanner.Planned plan() {
    estate.site().outer().stopGracefully();
    return EstatePlanner.plan(estate, runner, chosen, others);
  }

  /** With the roots that the chosen ones read, so that a cause can be followed into them. */
  EstatePlanning withUpstreams() {
    Map<String, PlanOptions> more = new HashMap<>(chosen);
    if (others.mode() != PlanMode.DESTROY) {
      estate.withUpstreams(chosen.keySet()).forEach(name -> more.putIfAbsent(name, others));
    }
    return new EstatePlanning(estate, runner, more, others);
  }

  EstatePlanning after(EstatePlan done) {
    return new EstatePlanning(estate, runner, EstateRounds.next(done, chosen, others), others);
  }
}
