package dev.loam.views.run;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.event.Event;
import dev.loam.model.event.RootOutcome;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
import dev.loam.views.terminal.Terminal;
import dev.loam.views.text.Totals;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/**
 * An estate's run as one stream of events. Each that is about a root names it, and only the total
 * has a summary.
 */
final class JsonEstateView implements EstateView {
  private final Terminal terminal;

  JsonEstateView(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void part(String root, Consumer<RunView> content) {
    try (RunView view = RunView.json(terminal.about(root))) {
      content.accept(view);
    }
  }

  @Override
  public OfRoot begin(String root, Activity activity) {
    RunView view = RunView.json(terminal.about(root));
    return new OfRoot() {
      @Override
      public void on(Event event) {
        view.on(event);
      }

      @Override
      public void diagnostics(List<Diagnostic> found) {
        view.diagnostics(found);
      }

      @Override
      public void savedPlan(Plan plan) {
        view.savedPlan(plan);
      }

      @Override
      public void notice(String message) {
        view.notice(message);
      }

      @Override
      public void close() {
        view.close();
      }
    };
  }

  @Override
  public void planned(PlanMode mode, List<Plan> plans, List<RootOutcome> unplanned) {
    unplanned.forEach(this::outcome);
    if (unplanned.isEmpty()) {
      Totals totals = OutcomeText.planned(plans);
      JsonRunView.summary(
          new EventStream(terminal, Clock.systemUTC()),
          "Plan: " + totals.planned(),
          totals,
          "plan");
    }
  }

  @Override
  public void applied(List<RootOutcome> outcomes, boolean destroy) {
    outcomes.forEach(this::outcome);
    if (outcomes.stream().allMatch(RootOutcome::succeeded)) {
      Totals totals = OutcomeText.applied(outcomes);
      JsonRunView.summary(
          new EventStream(terminal, Clock.systemUTC()),
          totals.completed(destroy),
          totals,
          destroy ? "destroy" : "apply");
    }
  }

  private void outcome(RootOutcome outcome) {
    new EventStream(terminal.about(outcome.root()), Clock.systemUTC())
        .info(
            "root_outcome",
            OutcomeText.title(outcome.status()) + ": " + OutcomeText.line(outcome).strip(),
            json -> {
              json.writeStringProperty("status", outcome.status().name().toLowerCase(Locale.ROOT));
              if (outcome.cause() instanceof String cause) {
                json.writeStringProperty("waits_for", cause);
              }
            });
  }

  @Override
  public void close() {}
}
