package dev.loam.cli.setup;

import dev.loam.cli.context.Context;
import dev.loam.cli.context.Prompts;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.config.tree.BackendBlock;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Suggestions;
import dev.loam.run.project.BackendChoice;
import dev.loam.run.project.BackendRecord;
import dev.loam.run.project.BackendSettings;
import dev.loam.run.project.Project;
import dev.loam.run.project.Workspaces;
import dev.loam.storage.store.Backend;
import dev.loam.storage.store.Protection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Brings the data folder's record of the backend in line with the configuration. */
record BackendSetup(Context context, Arguments arguments, Project project, SetupView view) {
  static final Flag BACKEND =
      Flag.toggle("backend", "With -backend=false, leave the backend as it is.");
  static final Flag CONFIG =
      Flag.valued(
          "backend-config",
          "NAME=VALUE|FILE",
          "Add to the backend block's settings. May be repeated; later ones win.");
  static final Flag RECONFIGURE =
      Flag.toggle("reconfigure", "Use the changed backend without copying the state.");
  static final Flag MIGRATE =
      Flag.toggle("migrate-state", "Use the changed backend, and offer to copy the state to it.");
  static final Flag FORCE_COPY =
      Flag.toggle("force-copy", "Like -migrate-state, but copy without asking.");

  /** A configuration for any of the peers' backends can be validated, even one that loam lacks. */
  private static final List<String> PEER_BACKENDS =
      List.of(
          "azurerm consul cos gcs http inmem kubernetes local oci oss pg remote s3".split(" ", -1));

  void checkFlags() {
    if (arguments.isOn(RECONFIGURE) && arguments.isOn(MIGRATE)) {
      throw new DiagnosticException(
          "Conflicting flags",
          "-migrate-state copies the state and -reconfigure does not. Choose one.");
    }
  }

  /** Gives the backend that now holds the state. */
  Backend run(@Nullable BackendBlock block) {
    BackendRecord saved = arguments.isOn(RECONFIGURE) ? null : BackendRecord.read(context);
    if (arguments.isOff(BACKEND)) {
      if (block != null && !PEER_BACKENDS.contains(block.type())) {
        throw new DiagnosticException(
            Diagnostic.error(
                "Unknown backend",
                "No backend is named \""
                    + block.type()
                    + "\"."
                    + Suggestions.hint(block.type(), PEER_BACKENDS),
                block.range()));
      }
      return (saved == null ? BackendChoice.IMPLIED : saved.choice())
          .configure(context, Protection.NONE);
    }
    view.step("initializing_backend_message", "Initializing the backend...");
    if (block == null && arguments.has(CONFIG)) {
      context.report(
          List.of(
              Diagnostic.warning(
                  "-backend-config has no effect",
                  "The configuration has no backend block, so the state stays in a local file.")));
    }
    BackendChoice written = block == null ? null : BackendChoice.written(block, project);
    BackendChoice choice =
        block == null || written == null
            ? BackendChoice.IMPLIED
            : saved != null && !arguments.has(CONFIG) && saved.suits(written)
                ? saved.choice()
                : BackendSettings.merge(
                    context,
                    project,
                    block,
                    arguments.all(CONFIG),
                    Prompts.allowed(context, arguments));
    boolean changed =
        saved == null
            ? block != null
            : !saved.type().equals(choice.type()) || !saved.choice().equals(choice);
    if (changed && saved != null && !arguments.isOn(MIGRATE) && !arguments.isOn(FORCE_COPY)) {
      throw new DiagnosticException(
          Diagnostic.error(
              "Backend configuration changed",
              "This folder was initialised with other settings, for the "
                  + saved.type()
                  + " backend. Run \"loam init -migrate-state\" to copy the state from there, or"
                  + " \"loam init -reconfigure\" to leave it behind.",
              null));
    }
    Backend backend = project.state().backend(choice);
    if (changed) {
      new Migration(
              context,
              arguments,
              project.state().backend(saved == null ? BackendChoice.IMPLIED : saved.choice()),
              backend)
          .run(saved == null);
    }
    BackendRecord.write(context, written, choice);
    if (context.placing() != null) {
      createWorkspace(backend);
    } else if (block != null) {
      selectWorkspace(backend.workspaces());
    }
    if (changed) {
      view.step(
          block == null ? "backend_configured_unset_success" : "backend_configured_success",
          "The state is now kept by the \"" + choice.type() + "\" backend.");
    }
    return backend;
  }

  /** An estate names its roots' workspaces, and leaves the selected one alone. */
  private void createWorkspace(Backend backend) {
    String name = Workspaces.selected(context);
    if (!name.equals(Backend.DEFAULT_WORKSPACE) && !backend.workspaces().contains(name)) {
      backend.createWorkspace(name);
      view.line("Created the workspace \"" + name + "\".");
    }
  }

  private void selectWorkspace(List<String> existing) {
    String selected = Workspaces.selected(context);
    if (existing.contains(selected)) {
      return;
    }
    String chosen = existing.getFirst();
    if (existing.size() > 1) {
      String problem =
          "The selected workspace, \"" + selected + "\", does not exist in this backend.";
      List<String> numbers =
          IntStream.rangeClosed(1, existing.size()).mapToObj(Integer::toString).toList();
      int index =
          Prompts.allowed(context, arguments)
              ? numbers.indexOf(
                  Prompts.ask(
                          context,
                          problem + " Choose one by its number.",
                          IntStream.range(0, existing.size())
                              .mapToObj(i -> numbers.get(i) + ". " + existing.get(i))
                              .collect(Collectors.joining("\n")),
                          false)
                      .strip())
              : -1;
      if (index < 0) {
        throw new DiagnosticException(
            "No such workspace",
            problem
                + " Select one of "
                + String.join(", ", existing)
                + ", or create it with \"loam workspace new\".");
      }
      chosen = existing.get(index);
    }
    Workspaces.select(context, chosen);
  }
}
