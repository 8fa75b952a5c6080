package dev.loam.cli.state;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.Addresses;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.Target;
import dev.loam.model.state.Attempt;
import dev.loam.storage.session.StateSession;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code loam state dismiss} */
public final class StateDismissCommand implements Command {
  private static final Flag ATTEMPT =
      Flag.valued("attempt", "ID", "Dismiss this one, of several attempts at the address.");

  @Override
  public Usage usage() {
    return Usage.of(
            "End the warning about a create that was started and has no result. Do this once you"
                + " know that the object does not exist, or have removed it. It dismisses one"
                + " attempt for each instance. Given an action, it ends the warnings that that may"
                + " have run or was due.",
            ATTEMPT,
            Flags.STATE)
        .with(Flags.LOCKING)
        .with(Flags.VARIABLES)
        .taking("ADDRESS...", 1, Integer.MAX_VALUE);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    List<Target> targets = arguments.operands().stream().map(Addresses::target).toList();
    String id = arguments.text(ATTEMPT);
    StateSession session = context.project(arguments).state().lock("state-dismiss", true);
    Map<ObjectAddress, Attempt> chosen = new TreeMap<>();
    for (Target target : targets) {
      List<Attempt> matching =
          session.unsettled().stream()
              .filter(attempt -> target.contains(attempt.address().instance()))
              .filter(attempt -> id == null || attempt.id().equals(id))
              // Without an id, the one that is least likely to have left an object.
              .sorted(Comparator.comparing(Attempt::stage))
              .toList();
      if (matching.isEmpty()) {
        throw new DiagnosticException(
            "Nothing to dismiss",
            "No unfinished %s of %s is on record%s."
                .formatted(
                    target.isAction() ? "run" : "create",
                    target,
                    id == null ? "" : " as attempt " + id));
      }
      matching.forEach(attempt -> chosen.putIfAbsent(attempt.address(), attempt));
    }
    session.dismiss(
        Stream.concat(
                chosen.values().stream(),
                session.unsettled().stream()
                    .filter(attempt ->
                        id == null && attempt.isAction() && chosen.containsKey(attempt.address())))
            .toList());
    Map<ObjectAddress, Long> left =
        session.unsettled().stream()
            .collect(Collectors.groupingBy(Attempt::address, Collectors.counting()));
    chosen.forEach((address, attempt) ->
        context
            .terminal()
            .println(
                "Dismissed "
                    + address
                    + (left.get(address) instanceof Long count
                        ? ", attempt %s. %d more at this address must still be settled."
                            .formatted(attempt.id(), count)
                        : "")));
    return 0;
  }
}
