package dev.loam.cli.workspace;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.DisplayFlags;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.run.project.Workspaces;
import java.util.List;

/** {@code loam workspace show} */
public final class WorkspaceShowCommand implements Command {
  @Override
  public Usage usage() {
    return Usage.of("Print the name of the selected workspace.")
        .with(Flags.VARIABLES)
        .accepting(List.of(Flags.INPUT, Flags.TARGET, DisplayFlags.COMPACT_WARNINGS))
        .ignoringOperands();
  }

  @Override
  public int run(Context context, Arguments arguments) {
    context.terminal().println(Workspaces.selected(context));
    return 0;
  }
}
