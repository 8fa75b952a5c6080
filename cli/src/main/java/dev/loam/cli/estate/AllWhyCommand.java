package dev.loam.cli.estate;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Suggestions;
import dev.loam.model.address.Addresses;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.Target;
import dev.loam.model.explain.ActionExplanation;
import dev.loam.model.explain.Explanation;
import dev.loam.model.plan.Deferral;
import dev.loam.model.plan.Invocation;
import dev.loam.model.plan.ResourceChange;
import dev.loam.run.estate.EstateReview;
import dev.loam.run.work.EstateSite;
import dev.loam.run.work.RootPlan;
import dev.loam.views.cause.CauseJson;
import dev.loam.views.cause.CauseText;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code loam all why} */
public final class AllWhyCommand implements Command {
  @Override
  public Usage usage() {
    return Usage.of(
            "Give the chain of causes for a planned change, from one root into another. Without a"
                + " saved plan, make one first.",
            Flags.JSON,
            Flags.DESTROY,
            Flags.REPLACE)
        .with(EstateFlags.CHOOSING)
        .with(EstateFlags.SHAPING)
        .with(EstateFlags.RUNNING)
        .taking("ADDRESS [PLAN]", 1, 2);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    List<String> operands = arguments.operands();
    Target target = Addresses.target(operands.getFirst());
    EstateSite site = EstateFlags.quietSite(context, arguments);
    ExaminedEstate examined =
        ExaminedEstate.of(context, arguments, site, operands.size() > 1 ? operands.get(1) : null);
    Predicate<ResourceChange> named = change -> target.contains(change.address().instance());
    Predicate<ResourceChange> wanted =
        changes(examined).anyMatch(named.and(ResourceChange::isChange))
            ? named.and(ResourceChange::isChange)
            : named;
    Predicate<Invocation> invoked = invocation -> target.contains(invocation.action());
    if (changes(examined).noneMatch(wanted)
        && examined.shown().stream()
            .noneMatch(root -> root.plan().invocations().stream().anyMatch(invoked))) {
      String deferred =
          examined.shown().stream()
              .flatMap(root ->
                  root.plan().deferred().stream()
                      .filter(each ->
                          each.subject() instanceof Deferral.OfResource(ConfigResource block)
                              && target.touches(block))
                      .map(each -> "It is deferred in " + root.name() + ": " + each.reason() + "."))
              .collect(Collectors.joining("\n"));
      throw new DiagnosticException(
          "The plan has no change for " + target,
          !deferred.isEmpty()
              ? deferred
              : "No chosen root's plan has that address."
                  + Suggestions.hint(
                      target.toString(),
                      changes(examined)
                          .map(change -> change.address().instance().toString())
                          .toList()));
    }
    EstateReview review = new EstateReview(examined.plan(), site);
    List<Explanation> all = new ArrayList<>();
    List<ActionExplanation> allActions = new ArrayList<>();
    IdentityHashMap<Object, String> roots = new IdentityHashMap<>();
    for (RootPlan root :
        examined.shown().stream()
            .filter(each ->
                each.plan().changes().stream().anyMatch(wanted)
                    || each.plan().invocations().stream().anyMatch(invoked))
            .toList()) {
      List<Explanation> own =
          review.part(root).plan().changes().stream()
              .filter(wanted)
              .map(change -> EstateReview.located(root, review.explainer(root).explain(change)))
              .toList();
      all.addAll(own);
      List<ActionExplanation> actions =
          root.plan().invocations().stream()
              .filter(invoked)
              .map(each -> review.explainer(root).explain(each).moved(root.root()::locate))
              .toList();
      allActions.addAll(actions);
      actions.forEach(each -> roots.put(each, root.name()));
      own.forEach(each -> roots.put(each, root.name()));
      if (!arguments.isOn(Flags.JSON)) {
        context.terminal().println("\n── Root " + root.name() + " ──");
        CauseText.print(context.terminal(), own, actions);
      }
    }
    if (arguments.isOn(Flags.JSON)) {
      CauseJson.print(context.terminal(), all, allActions, roots::get);
    }
    return examined.status();
  }

  private static Stream<ResourceChange> changes(ExaminedEstate examined) {
    return examined.shown().stream().flatMap(root -> root.plan().changes().stream());
  }
}
