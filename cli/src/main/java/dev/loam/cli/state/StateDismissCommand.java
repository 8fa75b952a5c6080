package dev.loam.cli.state;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.Addresses;
import dev.loam.model.address.Target;
import dev.loam.storage.session.StateSession;
import java.util.List;

/** {@code loam state dismiss} */
public final class StateDismissCommand implements Command {
  @Override
  public Usage usage() {
    return Usage.of(
            "End the warning about a create that was started and has no result. Do this once you"
                + " know that the object does not exist, or have removed it.",
            Flags.STATE)
        .with(Flags.LOCKING)
        .with(Flags.VARIABLES)
        .taking("ADDRESS...", 1, Integer.MAX_VALUE);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    List<Target> targets = arguments.operands().stream().map(Addresses::target).toList();
    StateSession session = context.project(arguments).state().lock("state-dismiss", true);
    for (Target target : targets) {
      if (session.unfinished().stream()
          .noneMatch(intent -> target.contains(intent.address().instance()))) {
        throw new DiagnosticException(
            "Nothing to dismiss", "No unfinished create of " + target + " is on record.");
      }
    }
    session
        .dismiss(address -> targets.stream().anyMatch(target -> target.contains(address)))
        .forEach(intent -> context.terminal().println("Dismissed " + intent.address()));
    return 0;
  }
}
