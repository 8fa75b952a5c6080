package dev.loam.views.run;

import dev.loam.model.event.ApplyAccount;
import dev.loam.model.event.RootOutcome;
import dev.loam.model.plan.Plan;
import dev.loam.views.text.Totals;
import java.util.List;

/** Lists what became of an estate's roots. */
final class OutcomeText {
  private OutcomeText() {}

  static Totals planned(List<Plan> plans) {
    return plans.stream().map(Totals::of).reduce(new Totals(0, 0, 0, 0, 0), Totals::plus);
  }

  static Totals applied(List<RootOutcome> outcomes) {
    return outcomes.stream()
        .map(each -> Totals.of(each.account()))
        .reduce(new Totals(0, 0, 0, 0, 0), Totals::plus);
  }

  static String of(List<RootOutcome> outcomes) {
    StringBuilder text = new StringBuilder();
    for (RootOutcome.Status status : RootOutcome.Status.values()) {
      List<RootOutcome> alike = outcomes.stream().filter(each -> each.status() == status).toList();
      if (!alike.isEmpty() && status != RootOutcome.Status.UNCHANGED) {
        text.append("\n%s (%d):\n".formatted(title(status), alike.size()));
        alike.forEach(each -> text.append(line(each).indent(2)));
      }
    }
    return text.toString();
  }

  static String title(RootOutcome.Status status) {
    return switch (status) {
      case DONE -> "Done";
      case UNCHANGED -> "Unchanged";
      case FAILED -> "Failed";
      case UNFINISHED -> "Begun, and then held back";
      case NOT_ATTEMPTED -> "Not attempted";
    };
  }

  static String line(RootOutcome outcome) {
    String done = Totals.of(outcome.account()).done();
    String reason =
        outcome.cause() == null ? "the run was stopped" : "it waits for " + outcome.cause();
    StringBuilder undone = new StringBuilder();
    AccountText.undone(outcome.account(), undone);
    return outcome.root()
        + switch (outcome.status()) {
          case DONE -> ": " + done;
          case UNCHANGED -> "";
          case FAILED ->
              outcome.account().equals(ApplyAccount.NOTHING)
                  ? ""
                  : ": " + done + "\n" + undone.toString().replace("\n\n", "\n").strip().indent(2);
          case UNFINISHED -> ": " + done + " For the rest, " + reason + ".";
          case NOT_ATTEMPTED -> ": " + reason;
        };
  }
}
