package dev.loam.cli.estate;

import static java.util.Objects.requireNonNullElse;

import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.explain.Explanation;
import dev.loam.model.run.InternalErrors;
import dev.loam.model.run.UnfinishedCreates;
import dev.loam.run.estate.EstatePlan;
import dev.loam.run.estate.EstatePlanner;
import dev.loam.run.estate.EstateReview;
import dev.loam.run.estate.LeftOut;
import dev.loam.run.work.EstateSite;
import dev.loam.run.work.RootPlan;
import dev.loam.views.diagnostic.Shown;
import dev.loam.views.run.EstateView;
import dev.loam.views.run.EventStream;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Prints an estate's plan, root by root. */
record PlanListing(Context context, EstateSite site, EstateView view) {
  void print(EstatePlan plan, List<RootPlan> roots, Map<String, List<Diagnostic>> diagnostics) {
    EstateReview review = new EstateReview(plan, site);
    Map<String, List<Diagnostic>> left = new LinkedHashMap<>(diagnostics);
    for (RootPlan root : roots) {
      List<Diagnostic> found =
          requireNonNullElse(
              left.remove(root.name()), root.root().locate(UnfinishedCreates.warning(root.plan())));
      List<String> notes = plan.notes(root);
      boolean shown =
          root.plan().applyable()
              || root.plan().errored()
              || !root.plan().deferred().isEmpty()
              || !root.plan().drift().isEmpty();
      if (shown || !notes.isEmpty() || !found.isEmpty()) {
        view.part(
            root.name(),
            part -> {
              notes.forEach(part::notice);
              if (shown) {
                part.plan(review.part(root).plan(), review.part(root).schemas());
                part.replacements(() -> replacements(review, root));
              }
              part.diagnostics(found);
            });
      }
    }
    left.forEach((name, found) -> view.part(name, part -> part.diagnostics(found)));
    view.planned(plan.mode(), roots.stream().map(RootPlan::plan).toList(), plan.unplanned());
  }

  private List<Explanation> replacements(EstateReview review, RootPlan root) {
    try {
      return root.plan().changes().stream().anyMatch(change -> change.action().isReplace())
          ? review.explainer(root).replacements().stream()
              .map(each -> EstateReview.located(root, each))
              .toList()
          : List.of();
    } catch (RuntimeException e) {
      // The plan is sound without its causes, and must stay usable.
      context.notice(
          InternalErrors.describe(e, "tracing the causes of replacements", context.log())
              .asWarning());
      return List.of();
    }
  }

  /** Plans and prints, with the warnings about roots that the plan leaves out. */
  EstatePlan plan(EstatePlanning planning) {
    EstatePlanner.Planned planned = planning.plan();
    print(planned.plan(), planned.plan().roots(), planned.diagnostics());
    List<Diagnostic> warnings =
        LeftOut.warnings(planning.estate(), planned.plan(), planning.runner());
    context.report(warnings);
    return withRemarks(context, planned, warnings);
  }

  /** The plan, with these warnings and with what stopped the roots that have no plan. */
  static EstatePlan withRemarks(
      Context context, EstatePlanner.Planned planned, List<Diagnostic> warnings) {
    Map<String, List<Diagnostic>> apart = new LinkedHashMap<>(planned.diagnostics());
    planned.plan().roots().forEach(root -> apart.remove(root.name()));
    return planned
        .plan()
        .withRemarks(
            Stream.concat(apart.values().stream().flatMap(List::stream), warnings.stream())
                .map(each -> Shown.of(each, context.secrets()))
                .toList());
  }

  void notice(Arguments arguments, String message) {
    if (arguments.isOn(Flags.JSON)) {
      new EventStream(context.terminal(), Clock.systemUTC()).info("log", message, _ -> {});
    } else {
      context.terminal().paragraphs("\n" + message);
    }
  }
}
