package dev.loam.run.root;

import dev.loam.engine.plan.Deferring;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.event.RunObserver;
import dev.loam.model.plan.Deferral;
import dev.loam.model.plan.Plan;
import dev.loam.run.project.Project;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** {@code -converge}: plans the rounds that follow a plan which deferred something. */
public final class Convergence {
  private final PlanOptions options;
  private final Project project;
  private final RunObserver view;
  private final Set<Set<Deferral.Subject>> seen = new HashSet<>();

  public Convergence(PlanOptions options, Project project, RunObserver view) {
    this.options = options;
    this.project = project;
    this.view = view;
  }

  /** Applies an approved plan, and then each further round that the approver allows. */
  public boolean apply(Approved first, ApplyRetries retries, Approver approver) {
    for (Approved round = first; retries.apply(round); ) {
      if (round.plan().deferred().isEmpty()) {
        return true;
      }
      Diagnostics found = new Diagnostics();
      try {
        round = round.with(next(round, found));
        if (!approver.isGiven(round.plan(), found)) {
          return false;
        }
      } catch (DiagnosticException e) {
        view.diagnostics(e.diagnostics());
        return false;
      }
    }
    return false;
  }

  /** The plan for the round after one that has been applied. */
  Plan next(Approved done, Diagnostics found) {
    Set<Deferral.Subject> deferred = subjects(done.plan());
    seen.add(deferred);
    view.notice(
        "\nRound " + seen.size() + " is applied. Planning round " + (seen.size() + 1) + ".\n");
    // What an earlier round planned has been replaced already.
    List<InstanceAddress> replace =
        options.replace().stream()
            .filter(address ->
                seen.stream()
                    .allMatch(each ->
                        each.contains(new Deferral.OfResource(address.resource().config()))
                            || each.contains(new Deferral.OfInstance(address))))
            .toList();
    Plan plan =
        done.planAgain(project, view, options.refresh(), replace, Deferring.AS_NEEDED, found);
    if (!plan.errored() && (seen.contains(subjects(plan)) || isStuck(plan))) {
      throw new DiagnosticException(stuck(plan));
    }
    return plan;
  }

  private static Set<Deferral.Subject> subjects(Plan plan) {
    return plan.deferred().stream().map(Deferral::subject).collect(Collectors.toSet());
  }

  /** Whether it defers something, and does nothing that could make that known. */
  static boolean isStuck(Plan plan) {
    return !plan.errored() && !plan.deferred().isEmpty() && plan.shownChanges().isEmpty();
  }

  static Diagnostic stuck(Plan plan) {
    return Diagnostic.error(
        "Another round would not help",
        whyStuck(plan.deferred())
            + plan.deferred().stream()
                .map(deferral -> "\n  " + deferral.line())
                .collect(Collectors.joining()));
  }

  /** The sentence that introduces what no round can plan. */
  public static String whyStuck(List<Deferral> deferred) {
    return deferred.stream()
            .anyMatch(deferral ->
                deferral.subject() instanceof Deferral.OfInstance
                    || deferral.cause() == Deferral.Cause.ABSENT_PREREQ)
        ? "Nothing that is left to apply supplies what these wait for:"
        : "These depend on a value that is unknown in every plan, such as timestamp(), uuid() or an"
            + " attribute of a resource that always changes:";
  }
}
