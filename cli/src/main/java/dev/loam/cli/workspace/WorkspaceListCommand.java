package dev.loam.cli.workspace;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.run.project.Workspaces;

/** {@code loam workspace list} */
public final class WorkspaceListCommand implements Command {
  @Override
  public Usage usage() {
    return Usage.of("List the workspaces, with a star before the selected one.")
        .with(Flags.VARIABLES);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    String selected = Workspaces.selected(context);
    context
        .project(arguments)
        .state()
        .backend()
        .workspaces()
        .forEach(name -> context.terminal().println((name.equals(selected) ? "* " : "  ") + name));
    context.terminal().println("");
    if (context.host().variable("TF_WORKSPACE") != null) {
      context.terminal().errorLine("TF_WORKSPACE decides which one is selected.");
    }
    return 0;
  }
}
