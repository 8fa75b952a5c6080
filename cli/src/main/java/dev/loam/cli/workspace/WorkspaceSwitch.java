package dev.loam.cli.workspace;

import static java.util.Objects.requireNonNullElse;

import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.RunFlags;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Suggestions;
import dev.loam.model.Phrase;
import dev.loam.model.state.State;
import dev.loam.run.project.States;
import dev.loam.run.project.Workspaces;
import dev.loam.storage.session.StateSession;
import dev.loam.storage.store.Backend;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes which workspace is selected. */
final class WorkspaceSwitch {
  private WorkspaceSwitch() {}

  static void create(
      Context context, Arguments arguments, Backend backend, String name, @Nullable State first) {
    backend.createWorkspace(name);
    // Most backends know of a workspace only through its state.
    if (first != null || !backend.workspaces().contains(name)) {
      StateSession session =
          States.open(
              context,
              backend,
              name,
              States.access(context, RunFlags.locking(arguments), "workspace-new", true));
      if (session.state().isEmpty()) {
        session.save(requireNonNullElse(first, State.EMPTY));
      }
    }
    Workspaces.select(context, name);
    context.terminal().success("Created and switched to workspace \"" + name + "\"!");
  }

  /** A damaged record does not stand in the way of a new one. */
  static boolean isRecorded(Context context, String name) {
    try {
      return Workspaces.selected(context).equals(name);
    } catch (DiagnosticException e) {
      return false;
    }
  }

  /** Wrappers look for the summary's words. */
  static DiagnosticException missing(String name, List<String> names) {
    return new DiagnosticException(
        "Workspace \"" + name + "\" " + Phrase.NO_WORKSPACE,
        "\"loam workspace new\" creates one." + Suggestions.hint(name, names));
  }

  static DiagnosticException overridden(String forced) {
    return new DiagnosticException(
        "TF_WORKSPACE decides the workspace",
        "It is set to \"" + forced + "\". Change or unset it to use another.");
  }
}
