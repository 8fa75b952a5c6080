package dev.loam.run.estate;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.plan.Deferral;
import dev.loam.run.root.Convergence;
import dev.loam.run.root.PlanOptions;
import dev.loam.run.work.RootPlan;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** {@code -converge} for an estate: which roots the next round plans, and whether it would help. */
public final class EstateRounds {
  private final Set<Set<String>> seen = new HashSet<>();

  /**
   * Throws if the plan defers what an earlier one did, or does nothing that could make that known.
   */
  public void requireProgress(EstatePlan plan) {
    Set<String> deferred = lines(plan, deferral -> deferral.subject().toString());
    if (!deferred.isEmpty()
        && plan.unplanned().isEmpty()
        && (!seen.add(deferred)
            || plan.roots().stream().allMatch(root -> root.plan().shownChanges().isEmpty()))) {
      throw new DiagnosticException(
          "Another round would not help",
          Convergence.whyStuck(
                  plan.roots().stream().flatMap(root -> root.plan().deferred().stream()).toList())
              + String.join("", lines(plan, Deferral::line)));
    }
  }

  private static Set<String> lines(
      EstatePlan plan, java.util.function.Function<Deferral, String> text) {
    return plan.roots().stream()
        .flatMap(root ->
            root.plan().deferred().stream()
                .map(each -> "\n  " + root.name() + ": " + text.apply(each)))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** The roots that left something. What the last round planned has been replaced already. */
  public static Map<String, PlanOptions> next(
      EstatePlan done, Map<String, PlanOptions> chosen, PlanOptions others) {
    Map<String, PlanOptions> next = new HashMap<>();
    PassOrder order = done.order();
    for (RootPlan root : done.roots()) {
      Set<Deferral.Subject> left =
          root.plan().deferred().stream().map(Deferral::subject).collect(Collectors.toSet());
      PlanOptions options = chosen.getOrDefault(root.name(), others);
      if (!left.isEmpty() || order.keepsForLater(root.name())) {
        next.put(
            root.name(),
            options.limitedTo(
                options.targets(),
                options.replace().stream()
                    .filter(address ->
                        left.contains(new Deferral.OfResource(address.resource().config()))
                            || left.contains(new Deferral.OfInstance(address)))
                    .toList()));
      }
    }
    return next;
  }
}
