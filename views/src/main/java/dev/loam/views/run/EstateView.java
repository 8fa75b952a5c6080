package dev.loam.views.run;

import dev.loam.model.event.EstateObserver;
import dev.loam.model.event.RootOutcome;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
import dev.loam.views.terminal.Terminal;
import java.util.List;
import java.util.function.Consumer;

/** All that a plan or an apply of an estate prints. */
public interface EstateView extends EstateObserver, AutoCloseable {
  /** If {@code interactive} says so, each running root has a line that is redrawn as it goes. */
  static EstateView text(Terminal terminal, boolean interactive) {
    return new TextEstateView(terminal, interactive);
  }

  /** The version event must have been printed. */
  static EstateView json(Terminal terminal) {
    return new JsonEstateView(terminal);
  }

  /** Prints one root's part, all in one piece. */
  void part(String root, Consumer<RunView> content);

  /** The total of the plans, or the roots that could not be planned. */
  void planned(PlanMode mode, List<Plan> plans, List<RootOutcome> unplanned);

  /** How each root ended, and the total if all went well. */
  void applied(List<RootOutcome> outcomes, boolean destroy);

  @Override
  void close();
}
