package dev.loam.cli.workspace;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.cli.project.Workspaces;

/** {@code loam workspace show} */
public final class WorkspaceShowCommand implements Command {
  @Override
  public Usage usage() {
    return Usage.of("Print the name of the selected workspace.").with(Flags.VARIABLES);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    context.terminal().println(Workspaces.selected(context));
    return 0;
  }
}
