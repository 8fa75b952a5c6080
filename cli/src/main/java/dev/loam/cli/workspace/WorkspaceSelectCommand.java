package dev.loam.cli.workspace;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.run.project.Workspaces;
import dev.loam.storage.store.Backend;
import java.util.List;

/** {@code loam workspace select} */
public final class WorkspaceSelectCommand implements Command {
  private static final Flag OR_CREATE =
      Flag.toggle("or-create", "Create the workspace if it does not exist.");

  @Override
  public Usage usage() {
    return Usage.of("Select the workspace that later commands in this folder use.", OR_CREATE)
        .with(Flags.VARIABLES)
        .taking("NAME", 1, 1);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    String name = Workspaces.requireValid(arguments.operands().getFirst());
    if (context.host().variable("TF_WORKSPACE") instanceof String forced) {
      throw WorkspaceSwitch.overridden(forced);
    }
    Backend backend = context.project(arguments).state().backend();
    List<String> names = backend.workspaces();
    if (!names.contains(name)) {
      if (!arguments.isOn(OR_CREATE)) {
        throw WorkspaceSwitch.missing(name, names);
      }
      WorkspaceSwitch.create(context, arguments, backend, name, null);
    } else if (!WorkspaceSwitch.isRecorded(context, name)) {
      Workspaces.select(context, name);
      context.terminal().success("Switched to workspace \"" + name + "\".");
    }
    return 0;
  }
}
