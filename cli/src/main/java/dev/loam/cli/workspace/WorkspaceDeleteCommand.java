package dev.loam.cli.workspace;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.RunFlags;
import dev.loam.cli.flags.Usage;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.state.Attempt;
import dev.loam.run.project.States;
import dev.loam.run.project.Workspaces;
import dev.loam.storage.session.StateSession;
import dev.loam.storage.store.Backend;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code loam workspace delete} */
public final class WorkspaceDeleteCommand implements Command {
  private static final Flag FORCE =
      Flag.toggle(
          "force", "Delete it even if it tracks objects, which then go on existing, unmanaged.");

  @Override
  public Usage usage() {
    return Usage.of("Delete a workspace and its state.", FORCE)
        .with(Flags.LOCKING)
        .with(Flags.VARIABLES)
        .taking("NAME", 1, 1);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    String name = Workspaces.requireValid(arguments.operands().getFirst());
    Backend backend = context.project(arguments).state().backend();
    List<String> names = backend.workspaces();
    if (!names.contains(name)) {
      throw WorkspaceSwitch.missing(name, names);
    }
    if (name.equals(Backend.DEFAULT_WORKSPACE) || name.equals(Workspaces.selected(context))) {
      throw refusal(
          name,
          name.equals(Backend.DEFAULT_WORKSPACE)
              ? "The default workspace always exists."
              : "It is your active workspace. Select another first.");
    }
    String tracked;
    try (StateSession session =
        States.openBriefly(
            context,
            backend,
            name,
            States.access(context, RunFlags.locking(arguments), "workspace-delete", false))) {
      tracked =
          Stream.concat(
                  session.state().objects().keySet().stream(),
                  session.unsettledCreates().stream().map(Attempt::address))
              .filter(address -> address.name().isManaged())
              .map(address -> "\n  " + address)
              .collect(Collectors.joining());
    }
    if (!tracked.isEmpty() && !arguments.isOn(FORCE)) {
      throw refusal(
          name,
          "It is currently tracking these objects. Destroy them first, or add -force to leave them"
              + " unmanaged:"
              + tracked);
    }
    backend.deleteWorkspace(name);
    context.terminal().success("Deleted workspace \"" + name + "\"!");
    if (!tracked.isEmpty()) {
      context.notice(
          Diagnostic.warning(
              "Some objects will go on existing, unmanaged", "The workspace tracked:" + tracked));
    }
    return 0;
  }

  private static DiagnosticException refusal(String name, String detail) {
    return new DiagnosticException("Cannot delete workspace \"" + name + "\"", detail);
  }
}
