package dev.loam.views.text;

import dev.loam.model.plan.Deferral;
import dev.loam.model.plan.Plan;
import dev.loam.views.terminal.Terminal;
import dev.loam.views.terminal.Text;
import java.util.List;

/** Lists what a plan leaves for a later round. */
public final class DeferredText {
  private DeferredText() {}

  static void print(Terminal terminal, Plan plan) {
    List<Deferral> shown = plan.deferred();
    if (!shown.isEmpty()) {
      Text text =
          terminal
              .text()
              .line(
                  "\nDeferred to a later round, and left as they are for now ("
                      + shown.size()
                      + "):");
      shown.forEach(deferral -> text.line("  " + deferral.line()));
      terminal.print(text);
    }
  }
}
