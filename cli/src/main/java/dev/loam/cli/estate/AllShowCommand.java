package dev.loam.cli.estate;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.DisplayFlags;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.event.RootOutcome;
import dev.loam.model.explain.Review;
import dev.loam.run.estate.EstatePlan;
import dev.loam.run.estate.EstateReview;
import dev.loam.run.work.EstateSite;
import dev.loam.run.work.RootLink;
import dev.loam.run.work.RootPlan;
import dev.loam.views.html.EstatePage;
import dev.loam.views.json.RootsJson;
import dev.loam.views.markdown.PlanComment;
import dev.loam.views.review.RootReview;
import java.util.List;
import java.util.Map;

/** {@code loam all show} */
public final class AllShowCommand implements Command {
  private static final Flag HTML =
      Flag.toggle(
          "html", "Print one web page about the saved plan, or else about one that is made now.");

  private static final Flag MARKDOWN =
      Flag.toggle(
          "markdown", "As -html, but print a comment for a pull request on GitHub or GitLab.");

  @Override
  public Usage usage() {
    return Usage.of(
            "Print a saved plan of all roots.",
            Flags.JSON,
            HTML,
            MARKDOWN,
            DisplayFlags.SHOW_SENSITIVE,
            Flags.DESTROY,
            Flags.REPLACE)
        .with(EstateFlags.CHOOSING)
        .with(EstateFlags.SHAPING)
        .with(EstateFlags.RUNNING)
        .accepting(DisplayFlags.PROGRESS)
        .taking("[PLAN]", 0, 1);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    boolean html = arguments.isOn(HTML);
    if (html && (arguments.isOn(Flags.JSON) || arguments.isOn(DisplayFlags.SHOW_SENSITIVE))) {
      throw new DiagnosticException(
          "Conflicting flags", "-html does not go with -json or -show-sensitive.");
    }
    boolean markdown = arguments.isOn(MARKDOWN);
    if (markdown
        && (html || arguments.isOn(Flags.JSON) || arguments.isOn(DisplayFlags.SHOW_SENSITIVE))) {
      throw new DiagnosticException(
          "Conflicting flags", "-markdown does not go with -html, -json or -show-sensitive.");
    }
    if (!html && !markdown && arguments.operands().isEmpty()) {
      throw new DiagnosticException(
          "No plan to show",
          "Name a file that \"loam all plan -out=FILE\" saved. \"loam all output\" prints what the"
              + " states hold for others.");
    }
    EstateSite site = EstateFlags.quietSite(context, arguments);
    ExaminedEstate examined =
        ExaminedEstate.of(
            context,
            arguments,
            site,
            arguments.operands().isEmpty() ? null : arguments.operands().getFirst());
    EstatePlan plan = examined.plan();
    EstateReview review = new EstateReview(plan, site);
    List<String> unplanned = plan.unplanned().stream().map(RootOutcome::root).toList();
    if (html || markdown) {
      List<RootReview> roots =
          examined.shown().stream().map(root -> page(plan, review, root)).toList();
      context
          .terminal()
          .raw(
              html
                  ? EstatePage.render(roots, unplanned, plan.remarks(), context.secrets())
                  : PlanComment.render(roots, unplanned, plan.remarks(), context.secrets()));
    } else if (arguments.isOn(Flags.JSON)) {
      RootsJson.plans(
          context.terminal(),
          examined.shown().stream()
              .map(root -> {
                EstateReview.Part part = review.part(root);
                return new RootsJson.RootsPlan(
                    root.name(),
                    root.root().folder(),
                    part.plan(),
                    part.configuration(),
                    part.schemas());
              })
              .toList(),
          unplanned);
    } else {
      new PlanListing(context, site, EstateFlags.view(context, arguments))
          .print(plan, examined.shown(), Map.of());
    }
    return examined.status();
  }

  private static RootReview page(EstatePlan plan, EstateReview review, RootPlan root) {
    Review own = review.explainer(root).review();
    return new RootReview(
        root.name(),
        plan.links().stream()
            .filter(
                link -> link.reader().equals(root.name()) && link.kind() != RootLink.Kind.FORMER)
            .map(RootLink::upstream)
            .distinct()
            .toList(),
        new Review(
            own.plan()
                .withBackground(
                    own.plan()
                        .background()
                        .with(root.root().locate(own.plan().background().diagnostics()))),
            own.explanations().stream().map(each -> EstateReview.located(root, each)).toList(),
            own.dependencies()),
        review.part(root).schemas(),
        plan.notes(root));
  }
}
