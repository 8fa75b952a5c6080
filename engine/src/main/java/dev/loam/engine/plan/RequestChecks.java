package dev.loam.engine.plan;

import dev.loam.engine.eval.Frames;
import dev.loam.engine.eval.Instances;
import dev.loam.engine.move.Moves;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.plan.Targeting;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says where the flags of a plan, or what it forgets, may not do what the user expects. */
final class RequestChecks {
  private RequestChecks() {}

  /** A move changes the state at both of its ends, so the flags must take in both. */
  static List<Diagnostic> movesLeftOut(Moves moves, Targeting targets) {
    String left =
        moves.all().stream()
            .filter(Moves.Placed::moved)
            .flatMap(placed -> Stream.of(placed.previous(), placed.address().instance()))
            .filter(end -> !targets.admits(end))
            .map(end -> "\n  " + targets.flag() + "='" + end.resource() + "'")
            .distinct()
            .collect(Collectors.joining());
    if (!left.isEmpty() && targets.addresses().getFirst().isAction()) {
      return List.of(
          Diagnostic.error(
              "Moves are pending",
              "Some objects have new addresses, which any apply records. Apply those first."));
    }
    return left.isEmpty()
        ? List.of()
        : List.of(
            Diagnostic.error(
                "Targets leave out moved objects",
                "These objects have new addresses, which any apply records. Plan without "
                    + (targets.excluding()
                        ? "leaving them out, as these flags would:"
                        : "-target, or add:")
                    + left));
  }

  static List<Diagnostic> warnings(
      PlanRequest request, Frames frames, List<ResourceChange> changes) {
    Diagnostics found = new Diagnostics();
    if (request.targets().isPartial()) {
      found.warning(
          "This plan is limited by " + request.targets().flag(),
          "The configuration may ask for more than is shown. Follow up with a plan that has no"
              + " targets.",
          null);
    }
    for (InstanceAddress address : request.replace()) {
      if (address.key().equals(InstanceKey.NONE)
          && frames.instances(address.resource()) instanceof Instances instances
          && !instances.expansion().contains(address.key())) {
        found.warning(
            "-replace matches no instance",
            address + " has count or for_each, so name each instance with its key.",
            null);
      }
    }
    String forgotten =
        changes.stream()
            .filter(change -> change.action() == Action.FORGET)
            .map(change -> "\n  " + change.address())
            .collect(Collectors.joining());
    if (!forgotten.isEmpty()) {
      found.warning(
          "Some objects will go on existing, unmanaged",
          "To manage any of these again, import it:" + forgotten,
          null);
    }
    return found.list();
  }
}
