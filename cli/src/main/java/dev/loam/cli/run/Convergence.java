package dev.loam.cli.run;

import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.project.Project;
import dev.loam.engine.plan.Deferring;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.address.Addresses;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.plan.Deferral;
import dev.loam.model.plan.Plan;
import dev.loam.views.run.RunView;
import dev.loam.views.text.DeferredText;
import dev.loam.views.text.Totals;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** {@code -converge}: plans the rounds that follow a plan which deferred something. */
final class Convergence {
  static final Flag CONVERGE =
      Flag.toggle(
          "converge",
          "Leave for a later round what cannot be planned until other changes are applied.");

  private final Arguments arguments;
  private final Project project;
  private final RunView view;
  private final Set<Set<Deferral.Subject>> seen = new HashSet<>();

  Convergence(Arguments arguments, Project project, RunView view) {
    this.arguments = arguments;
    this.project = project;
    this.view = view;
  }

  /** The plan for the round after one that has been applied. */
  Plan next(Approved done, Diagnostics found) {
    Set<Deferral.Subject> deferred = subjects(done.plan());
    seen.add(deferred);
    view.notice(
        "\nRound " + seen.size() + " is applied. Planning round " + (seen.size() + 1) + ".\n");
    // What an earlier round planned has been replaced already.
    List<InstanceAddress> replace =
        arguments.all(Flags.REPLACE).stream()
            .map(Addresses::instance)
            .filter(address ->
                seen.stream()
                    .allMatch(each ->
                        each.contains(new Deferral.OfResource(address.resource().config()))))
            .toList();
    Plan plan =
        done.planAgain(
            project, view, !arguments.isOff(Flags.REFRESH), replace, Deferring.AS_NEEDED, found);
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
    return !plan.errored() && !plan.deferred().isEmpty() && Totals.shownChanges(plan).isEmpty();
  }

  static Diagnostic stuck(Plan plan) {
    return Diagnostic.error(
        "Another round would not help",
        "These depend on a value that is unknown in every plan, such as timestamp(), uuid() or an"
            + " attribute of a resource that always changes:"
            + plan.deferred().stream()
                .map(deferral -> "\n  " + DeferredText.line(deferral))
                .collect(Collectors.joining()));
  }
}
