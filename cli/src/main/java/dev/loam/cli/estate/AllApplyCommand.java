package dev.loam.cli.estate;

import dev.loam.cli.context.Context;
import dev.loam.cli.context.Prompts;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.DisplayFlags;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.RunFlags;
import dev.loam.cli.flags.Usage;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.event.RootOutcome;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.state.OutputValue;
import dev.loam.run.estate.EstateApplier;
import dev.loam.run.estate.EstateFile;
import dev.loam.run.estate.EstatePlan;
import dev.loam.run.estate.EstateRounds;
import dev.loam.run.estate.Workforce;
import dev.loam.run.root.Applying;
import dev.loam.run.root.RetryOptions;
import dev.loam.run.root.SavedPlanRun;
import dev.loam.run.work.EstateSite;
import dev.loam.run.work.RootRunner;
import dev.loam.values.NameMap;
import dev.loam.views.run.EstateView;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** {@code loam all apply} and {@code loam all destroy} */
public final class AllApplyCommand implements WorkforceCommand {
  private final boolean destroy;

  public AllApplyCommand(boolean destroy) {
    this.destroy = destroy;
  }

  @Override
  public Usage usage() {
    Usage usage =
        destroy
            ? Usage.of(
                "Destroy the objects of all roots, readers first, after one approval.",
                Flags.AUTO_APPROVE)
            : Usage.of(
                    "Plan all roots, ask once, and make the changes. Given a saved plan, make"
                        + " exactly its changes without asking.",
                    Flags.AUTO_APPROVE,
                    Flags.DESTROY,
                    Flags.REFRESH_ONLY,
                    Flags.REPLACE,
                    Flags.INVOKE,
                    RunFlags.CONVERGE)
                .taking("[PLAN]", 0, 1);
    return usage
        .with(EstateFlags.CHOOSING)
        .with(EstateFlags.SHAPING)
        .with(EstateFlags.RUNNING)
        .with(
            RunFlags.PIPELINE,
            RunFlags.RETRY,
            RunFlags.RETRY_WAIT,
            Flags.JSON_EVENTS,
            DisplayFlags.SHOW_SENSITIVE)
        .with(DisplayFlags.PROGRESS);
  }

  @Override
  public int run(Context context, Arguments arguments, Function<EstateSite, Workforce> hire) {
    EstateView view = EstateFlags.view(context, arguments);
    EstateSite site = EstateFlags.site(context, arguments, view);
    Applies applies =
        new Applies(
            arguments,
            new PlanListing(context, site, view),
            hire.apply(site),
            RunFlags.retry(arguments),
            new LinkedHashMap<>(),
            new LinkedHashMap<>(),
            new ArrayList<>());
    boolean succeeded;
    try {
      succeeded =
          arguments.operands().isEmpty()
              ? applies.rounds(destroy ? PlanMode.DESTROY : RunFlags.mode(arguments))
              : applies.saved();
    } catch (DiagnosticException e) {
      context.report(e.diagnostics());
      succeeded = false;
    }
    List<RootOutcome> outcomes = List.copyOf(applies.outcomes().values());
    if (succeeded) {
      applies.outputs().forEach((root, outputs) -> view.part(root, part -> part.outputs(outputs)));
    }
    if (succeeded || !outcomes.stream().allMatch(RootOutcome::succeeded)) {
      view.applied(outcomes, destroy);
    }
    if (succeeded
        && Applying.pipelineAdvice(
                applies.avoidableWaits().stream().reduce(Duration.ZERO, Duration::plus))
            instanceof String advice) {
      applies.listing().notice(arguments, advice.strip());
    }
    return succeeded ? 0 : 1;
  }

  /** The applies of one command, with what they have come to so far. */
  private record Applies(
      Arguments arguments,
      PlanListing listing,
      Workforce workforce,
      RetryOptions retry,
      Map<String, RootOutcome> outcomes,
      Map<String, NameMap<OutputValue>> outputs,
      List<Duration> avoidableWaits) {
    boolean rounds(PlanMode mode) {
      if (arguments.isOn(Flags.JSON) && !arguments.isOn(Flags.AUTO_APPROVE)) {
        throw new DiagnosticException(
            "-json cannot ask for approval", "Add -auto-approve, or apply a saved plan.");
      }
      EstatePlanning planning =
          EstatePlanning.of(listing.context(), arguments, listing.site(), mode, workforce);
      EstateRounds rounds = new EstateRounds();
      for (int round = 1; ; round++) {
        EstatePlan plan = listing.plan(planning);
        if (!plan.unplanned().isEmpty()) {
          return false;
        }
        rounds.requireProgress(plan);
        if (!plan.incomplete().isEmpty() && !arguments.isOn(RunFlags.CONVERGE)) {
          throw new DiagnosticException(
              "The plan cannot show everything yet",
              "Parts of "
                  + String.join(", ", plan.incomplete())
                  + " depend on values that are not known until apply, so nothing was applied. Add"
                  + " -converge to apply this much, and go on in rounds.");
        }
        if (!isApproved(plan) || !apply(plan, planning.runner())) {
          return false;
        }
        if (plan.incomplete().isEmpty()) {
          return true;
        }
        listing.notice(
            arguments, "Round " + round + " is applied. Planning round " + (round + 1) + ".");
        planning = planning.after(plan);
      }
    }

    /** A saved plan is one round, whatever it deferred. */
    boolean saved() {
      EstatePlan plan =
          EstateFile.read(arguments.operands().getFirst(), listing.context(), workforce);
      if (arguments.has(EstateFlags.ROOT) || arguments.has(EstateFlags.CHANGED)) {
        throw new DiagnosticException(
            "A saved plan is applied whole", "Choose the roots when you plan.");
      }
      if (arguments.isOn(Flags.DESTROY) && plan.mode() != PlanMode.DESTROY) {
        throw SavedPlanRun.refusal("-destroy was given, but it is not a plan to destroy.");
      }
      Stream.concat(
              EstateFlags.SHAPING.stream().filter(flag -> !flag.equals(Flags.REFRESH)),
              Stream.of(Flags.REPLACE, Flags.INVOKE, RunFlags.CONVERGE))
          .filter(arguments::has)
          .forEach(flag ->
              listing
                  .context()
                  .notice(
                      Diagnostic.warning(
                          flag + " has no effect here",
                          "A saved plan is applied as it was made.")));
      plan.roots()
          .forEach(root -> listing.view().part(root.name(), part -> part.savedPlan(root.plan())));
      listing.context().stopGracefully();
      boolean succeeded = apply(plan, workforce.runner(List.of()));
      if (succeeded && !plan.incomplete().isEmpty()) {
        listing.notice(
            arguments,
            "This plan deferred parts of: "
                + String.join(", ", plan.incomplete())
                + ". What those may still use was not deleted yet. Plan again for the next round.");
      }
      return succeeded;
    }

    private boolean isApproved(EstatePlan plan) {
      if (arguments.isOn(Flags.AUTO_APPROVE) || !plan.applyable()) {
        return true;
      }
      boolean destroys = plan.mode() == PlanMode.DESTROY;
      long count = plan.roots().stream().filter(root -> root.plan().applyable()).count();
      String where = " in " + count + (count == 1 ? " root?" : " roots?");
      if (Prompts.confirm(
          listing.context(),
          (destroys
                  ? "Do you really want to destroy all resources"
                  : "Do you want to perform these actions")
              + where,
          destroys
              ? "loam will destroy the objects shown above. This cannot be undone."
              : "loam will make the changes shown above.")) {
        return true;
      }
      listing.context().terminal().println(destroys ? "Destroy cancelled." : "Apply cancelled.");
      return false;
    }

    private boolean apply(EstatePlan plan, RootRunner runner) {
      EstateApplier.Result result = EstateApplier.apply(plan, runner, retry, listing.context());
      result
          .outcomes()
          .forEach(outcome -> outcomes.merge(outcome.root(), outcome, RootOutcome::then));
      outputs.putAll(result.outputs());
      avoidableWaits.add(result.avoidableWaits());
      return result.succeeded();
    }
  }
}
