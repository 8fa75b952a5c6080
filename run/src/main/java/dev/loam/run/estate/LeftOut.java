package dev.loam.run.estate;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.event.RootOutcome;
import dev.loam.model.explain.RootSummary;
import dev.loam.model.plan.PlanMode;
import dev.loam.run.work.RootPlan;
import dev.loam.run.work.RootRunner;
import dev.loam.run.work.RootSurvey;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Warns of the roots that a plan may affect, and does not take in. */
public final class LeftOut {
  private LeftOut() {}

  public static List<Diagnostic> warnings(Estate estate, EstatePlan plan, RootRunner runner) {
    Set<String> taken =
        Stream.concat(
                plan.roots().stream().map(RootPlan::name),
                plan.unplanned().stream().map(RootOutcome::root))
            .collect(Collectors.toSet());
    Set<String> changing =
        plan.roots().stream()
            .filter(root -> root.plan().applyable() && !root.view().changed().isEmpty())
            .map(RootPlan::name)
            .collect(Collectors.toSet());
    List<RootSurvey> others =
        estate.roots().stream().filter(survey -> !taken.contains(survey.root().name())).toList();
    List<Diagnostic> found = new ArrayList<>();
    if (plan.mode() == PlanMode.DESTROY) {
      Set<String> going =
          plan.roots().stream()
              .filter(root -> root.plan().applyable())
              .map(RootPlan::name)
              .collect(Collectors.toSet());
      String readers =
          others.stream()
              .flatMap(survey -> {
                List<RootSummary.Tie> ties =
                    estate.summary(survey.root().name()).ties().stream()
                        .filter(tie -> going.contains(tie.target()))
                        .toList();
                return ties.isEmpty() || isEmpty(survey, runner)
                    ? Stream.empty()
                    : ties.stream()
                        .map(tie ->
                            "\n  %s depends on %s (%s)"
                                .formatted(survey.root().name(), tie.target(), tie.place()));
              })
              .collect(Collectors.joining());
      if (!readers.isEmpty()) {
        found.add(
            Diagnostic.warning(
                "Readers are left behind",
                "These roots are not destroyed, and will lose what they use. To destroy them first,"
                    + " choose them too.\n"
                    + readers));
      }
    }
    List<String> unsure =
        others.stream()
            .filter(survey ->
                !survey.problems().isEmpty()
                    || survey.remotes().stream().anyMatch(remote -> remote.address() == null))
            .map(survey -> survey.root().name())
            .toList();
    if (!changing.isEmpty() && !unsure.isEmpty()) {
      found.add(
          Diagnostic.warning(
              "Other roots may read what changes",
              "The files of these roots do not tell where all their links lead. Choose them too, to"
                  + " have their plans tell: "
                  + String.join(", ", unsure)
                  + "."));
    }
    return found;
  }

  private static boolean isEmpty(RootSurvey survey, RootRunner runner) {
    try {
      return runner.read(survey.root(), List.of()).empty();
    } catch (DiagnosticException e) {
      return false;
    }
  }
}
