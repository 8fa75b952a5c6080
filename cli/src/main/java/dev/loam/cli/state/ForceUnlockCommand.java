package dev.loam.cli.state;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.context.Prompts;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.run.project.Workspaces;
import dev.loam.storage.store.StateStore;

/** {@code loam force-unlock} */
public final class ForceUnlockCommand implements Command {
  private static final Flag FORCE = Flag.toggle("force", "Do not ask for approval.");

  @Override
  public Usage usage() {
    return Usage.of(
            "Remove a state lock that a dead run left behind. The error about the lock gives its"
                + " ID.",
            FORCE)
        .with(Flags.VARIABLES)
        .taking("ID", 1, 1);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    StateStore store =
        context.closeLater(
            context.project(arguments).state().backend().open(Workspaces.selected(context)));
    if (store.locksOutliveProcesses()
        && !arguments.isOn(FORCE)
        && !Prompts.confirm(
            context,
            "Do you really want to force-unlock?",
            "If the holder is still running, two runs may then write the state at once.")) {
      context.terminal().println("force-unlock cancelled.");
      return 1;
    }
    store.forceUnlock(arguments.operands().getFirst());
    context.terminal().success("The state has been successfully unlocked!");
    return 0;
  }
}
