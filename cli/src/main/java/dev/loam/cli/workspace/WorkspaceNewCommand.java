package dev.loam.cli.workspace;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Phrase;
import dev.loam.model.state.State;
import dev.loam.run.project.StateAccess;
import dev.loam.run.project.States;
import dev.loam.run.project.Workspaces;
import dev.loam.storage.format.StateReader;
import dev.loam.storage.store.Backend;

/** {@code loam workspace new} */
public final class WorkspaceNewCommand implements Command {
  private static final Flag FROM =
      Flag.valued("state", "FILE", "Start with a copy of this state file.");

  @Override
  public Usage usage() {
    return Usage.of("Create a workspace, which has a state of its own, and select it.", FROM)
        .with(Flags.LOCKING)
        .with(Flags.VARIABLES)
        .taking("NAME", 1, 1);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    String name = Workspaces.requireValid(arguments.operands().getFirst());
    if (context.host().variable("TF_WORKSPACE") instanceof String forced && !forced.equals(name)) {
      throw WorkspaceSwitch.overridden(forced);
    }
    StateAccess state = context.project(arguments).state();
    Backend backend = state.configuredBackend();
    if (backend.workspaces().contains(name)) {
      throw new DiagnosticException(
          "Workspace \"" + name + "\" " + Phrase.WORKSPACE_EXISTS,
          "To use it, run \"loam workspace select " + name + "\".");
    }
    State first =
        arguments.text(FROM) instanceof String path
            ? States.readFile(context, path, "a state", StateReader::read).state()
            : null;
    WorkspaceSwitch.create(context, arguments, backend, name, first);
    return 0;
  }
}
