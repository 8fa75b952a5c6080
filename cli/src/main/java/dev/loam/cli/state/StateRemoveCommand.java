package dev.loam.cli.state;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Usage;
import dev.loam.model.address.Addresses;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.Target;
import dev.loam.model.state.State;
import dev.loam.storage.edit.StateEdits;
import dev.loam.storage.session.StateSession;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** {@code loam state rm} */
public final class StateRemoveCommand implements Command {
  @Override
  public Usage usage() {
    return Usage.of(
            "Forget modules, resources or instances. The real objects go on existing, unmanaged.",
            StateEditing.DRY_RUN)
        .with(StateEditing.FLAGS)
        .taking("ADDRESS...", 1, Integer.MAX_VALUE);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    List<Target> targets = arguments.operands().stream().map(Addresses::target).toList();
    StateSession session =
        StateEditing.open(
            context,
            arguments,
            StateEditing.backend(context, arguments, context.project(arguments).state()),
            StateEditing.BACKUP,
            "state-rm");
    State state = StateLookup.require(session);
    List<InstanceAddress> all = StateLookup.instances(state);
    Set<InstanceAddress> removed = new LinkedHashSet<>();
    targets.forEach(target -> all.stream().filter(target::contains).forEach(removed::add));
    if (arguments.isOn(StateEditing.DRY_RUN)) {
      removed.forEach(address -> context.terminal().println("Would remove " + address));
      context.terminal().print(removed.isEmpty() ? "Would have removed nothing.\n" : "");
      return 0;
    }
    if (removed.isEmpty()) {
      throw StateLookup.noMatch(state, targets.getFirst());
    }
    session.save(StateEdits.without(state, removed));
    removed.forEach(address -> context.terminal().println("Removed " + address));
    context.terminal().println("Successfully removed " + removed.size() + " resource instance(s).");
    return 0;
  }
}
