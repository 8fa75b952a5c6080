package dev.loam.engine.plan;

import dev.loam.engine.eval.Frame;
import dev.loam.engine.eval.Instances;
import dev.loam.engine.eval.Phase;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.ResourceChange;
import java.util.List;

/** Says where the flags of a plan, or what it forgets, may not do what the user expects. */
final class RequestChecks {
  private final Draft draft;
  private final Phase phase;
  private final PlanRequest request;

  RequestChecks(Draft draft) {
    this.draft = draft;
    this.phase = draft.phase;
    this.request = draft.request;
  }

  /** A move changes the state at both of its ends, so a run may not leave it out. */
  void checkMovesAreSelected() {
    List<String> left =
        draft.moves.all().stream()
            .filter(placed ->
                placed.moved()
                    && (!draft.selection.includes(placed.address().instance())
                        || (request.targets().excluding()
                            && request.targets().names(placed.previous()))))
            .map(placed ->
                "\n  " + request.targets().flag() + "='" + placed.address().resource() + "'")
            .distinct()
            .toList();
    if (!left.isEmpty()) {
      phase
          .diagnostics()
          .error(
              "Targets leave out moved objects",
              "These objects have new addresses, which any apply records. Plan without "
                  + (request.targets().excluding()
                      ? "leaving them out, as these flags would:"
                      : "-target, or add:")
                  + String.join("", left),
              null);
    }
  }

  void warn() {
    if (!request.targets().isEmpty() && request.imports().isEmpty()) {
      phase
          .diagnostics()
          .warning(
              "This plan is limited by " + request.targets().flag(),
              "The configuration may ask for more than is shown. Follow up with a plan that has no"
                  + " targets.",
              null);
    }
    for (InstanceAddress address : request.replace()) {
      if (address.key().equals(InstanceKey.NONE)
          && phase.root().find(address.module()) instanceof Frame frame
          && frame.resource(address.name()) instanceof Instances instances
          && !instances.expansion().contains(address.key())) {
        phase
            .diagnostics()
            .warning(
                "-replace matches no instance",
                address + " has count or for_each, so name each instance with its key.",
                null);
      }
    }
    List<String> forgotten =
        draft.changes.values().stream()
            .filter(change -> change.action() == Action.FORGET)
            .map(ResourceChange::address)
            .sorted()
            .map(address -> "\n  " + address)
            .toList();
    if (!forgotten.isEmpty()) {
      phase
          .diagnostics()
          .warning(
              "Some objects will go on existing, unmanaged",
              "To manage any of these again, import it:" + String.join("", forgotten),
              null);
    }
  }
}
