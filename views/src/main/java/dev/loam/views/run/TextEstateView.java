package dev.loam.views.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.Phrase;
import dev.loam.model.event.Event;
import dev.loam.model.event.RootOutcome;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
import dev.loam.views.terminal.Ansi;
import dev.loam.views.terminal.Terminal;
import dev.loam.views.text.PlanText;
import dev.loam.views.text.Totals;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.function.Consumer;

/**
 * An estate's run as people read it. A root's output is held until its piece of work ends, so none
 * is interleaved.
 */
final class TextEstateView implements EstateView {
  private final Terminal terminal;
  private final RootLines lines;

  TextEstateView(Terminal terminal, boolean interactive) {
    this.terminal = terminal;
    lines = new RootLines(terminal, interactive);
  }

  private final class Held {
    final ByteArrayOutputStream out = new ByteArrayOutputStream();
    final ByteArrayOutputStream err = new ByteArrayOutputStream();
    final String root;
    final RunView view;

    Held(String root) {
      this.root = root;
      view = RunView.text(terminal.about(root, out, err), () -> false);
    }

    void print(String remark) {
      view.close();
      synchronized (terminal) {
        if (out.size() > 0) {
          terminal.print(
              terminal
                  .text()
                  .styled("\n" + Ansi.BOLD + Ansi.CYAN)
                  .add("── Root " + root + remark + " ──")
                  .styled(Ansi.RESET + "\n"));
          terminal.raw(out.toByteArray());
        }
        if (err.size() > 0) {
          terminal.error(
              terminal.text().line("\nIn the root " + root + ":").styled(err.toString(UTF_8)));
        }
      }
    }
  }

  @Override
  public void part(String root, Consumer<RunView> content) {
    Held held = new Held(root);
    content.accept(held.view);
    held.print("");
  }

  @Override
  public OfRoot begin(String root, Activity activity) {
    String doing =
        switch (activity) {
          case PLANNING -> "planning";
          case CHECKING -> "checking its state";
          case CLEARING -> "deleting ahead of the roots that it reads";
          case APPLYING -> "applying";
          case FINISHING -> "deleting what its readers have left";
        };
    RootLines.Line line = lines.add(root + ": " + doing);
    // A plan's refreshes are not listed, and a wait for a lock is told at once.
    Held held =
        activity == Activity.PLANNING || activity == Activity.CHECKING ? null : new Held(root);
    return new OfRoot() {
      private void tell(Consumer<RunView> content) {
        if (held == null) {
          part(root, content);
        } else {
          content.accept(held.view);
        }
      }

      @Override
      public void on(Event event) {
        line.on(event);
        if (held != null) {
          held.view.on(event);
        }
      }

      @Override
      public void diagnostics(List<Diagnostic> found) {
        if (!found.isEmpty()) {
          tell(view -> view.diagnostics(found));
        }
      }

      @Override
      public void savedPlan(Plan plan) {}

      @Override
      public void notice(String message) {
        tell(view -> view.notice(message));
      }

      @Override
      public void close() {
        lines.remove(line);
        if (held != null) {
          held.print(": " + doing);
        }
      }
    };
  }

  @Override
  public void planned(PlanMode mode, List<Plan> plans, List<RootOutcome> unplanned) {
    long changing = plans.stream().filter(Plan::applyable).count();
    if (!unplanned.isEmpty()) {
      terminal.error(
          terminal.text().add("\nPlanning did not finish.\n" + OutcomeText.of(unplanned)));
    } else if (changing == 0 && plans.stream().allMatch(plan -> plan.deferred().isEmpty())) {
      terminal.success(
          "\n"
              + Phrase.NO_CHANGES
              + " "
              + (mode == PlanMode.DESTROY ? "No objects need to be destroyed." : Phrase.MATCHES));
      terminal.println("\nRoots planned: " + plans.size() + ".");
    } else {
      PlanText.rule(terminal);
      terminal.println("\nRoots with changes: " + changing + " of " + plans.size() + " planned.");
      terminal.print(
          terminal
              .text()
              .styled("\n" + Ansi.BOLD + Phrase.PLAN + Ansi.RESET + " ")
              .line(OutcomeText.planned(plans).planned()));
    }
  }

  @Override
  public void applied(List<RootOutcome> outcomes, boolean destroy) {
    Totals totals = OutcomeText.applied(outcomes);
    if (outcomes.stream().allMatch(RootOutcome::succeeded)) {
      terminal.print(OutcomeText.of(outcomes));
      terminal.success("\n" + totals.completed(destroy));
    } else {
      String command = destroy ? "destroy" : "apply";
      terminal.error(
          terminal
              .text()
              .line(
                  "\nThe %s did not finish. In all: %s\n%s\nDeal with any errors, then run \"loam all %s\" again to plan what is left."
                      .formatted(command, totals.done(), OutcomeText.of(outcomes), command)));
    }
  }

  @Override
  public void close() {
    lines.close();
  }
}
