package dev.loam.cli.setup;

import static java.util.Objects.requireNonNull;

import dev.loam.cli.context.Context;
import dev.loam.cli.context.Prompts;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.RunFlags;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.install.site.FailureWords;
import dev.loam.model.state.Snapshot;
import dev.loam.run.project.States;
import dev.loam.storage.local.LocalBackend;
import dev.loam.storage.session.StateSession;
import dev.loam.storage.session.StateUse;
import dev.loam.storage.store.Backend;
import dev.loam.storage.store.StateStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Copies the states of all workspaces from one backend to another. */
record Migration(Context context, Arguments arguments, Backend from, Backend to) {
  /**
   * {@code implied} says that the states are in the local files of a folder without a backend
   * block.
   */
  void run(boolean implied) {
    List<String> workspaces =
        from.workspaces().stream()
            .filter(
                name -> !(implied && emptiedFile(context, from, name) != null) && needsCopy(name))
            .toList();
    boolean several =
        !workspaces.isEmpty() && !workspaces.equals(List.of(Backend.DEFAULT_WORKSPACE));
    if (several
        && !approved(
            "Copy all workspaces to the new backend?",
            "These have a state: "
                + String.join(", ", workspaces)
                + ".\nEach replaces any state of the same name in the new backend.")) {
      throw new DiagnosticException(
          "State migration cancelled", "Nothing was copied, and the backend is as it was.");
    }
    List<String> settled =
        workspaces.stream().filter(workspace -> copy(workspace, several)).toList();
    if (implied && from instanceof LocalBackend local) {
      settled.forEach(workspace -> retire(context.resolve(local.path(workspace))));
    }
  }

  /** A migration leaves an empty file beside its backup, which other commands take for damage. */
  static @Nullable Path emptiedFile(Context context, Backend backend, String workspace) {
    if (!(backend instanceof LocalBackend local)) {
      return null;
    }
    Path file = context.resolve(local.path(workspace));
    try (StateStore store = local.open(workspace)) {
      return Files.isRegularFile(file)
              && file.toFile().length() == 0
              && store.usableBackup() != null
              && !Files.exists(store.journal())
          ? file
          : null;
    }
  }

  private boolean needsCopy(String workspace) {
    if (from instanceof LocalBackend one
        && to instanceof LocalBackend other
        && context.resolve(one.path(workspace)).equals(context.resolve(other.path(workspace)))) {
      return false;
    }
    try (StateSession source = States.openBriefly(context, from, workspace, StateUse.READ)) {
      requireSettled(source);
      return !source.state().isEmpty();
    }
  }

  /**
   * Opening a state under its lock first brings in whatever its journal holds. False if both
   * backends turn out to name the same state.
   */
  private boolean copy(String workspace, boolean approved) {
    context.stopGracefully();
    StateUse access =
        States.access(context, RunFlags.locking(arguments), "migration source state", true);
    try (StateSession source = States.openBriefly(context, from, workspace, access)) {
      requireSettled(source);
      Snapshot snapshot = requireNonNull(source.snapshot());
      if (emptiedFile(context, to, workspace) instanceof Path leftOver) {
        attempt(() -> Files.delete(leftOver));
      }
      if (!to.workspaces().contains(workspace)) {
        to.createWorkspace(workspace);
      }
      // Changed settings, such as credentials, may still name the same state, whose lock is now
      // taken.
      try (StateSession seen = States.openBriefly(context, to, workspace, StateUse.READ)) {
        if (seen.snapshot() instanceof Snapshot there
            && there.lineage().equals(snapshot.lineage())
            && there.state().equals(snapshot.state())) {
          return !seen.location().equals(source.location());
        }
      }
      try (StateSession target =
          States.openBriefly(
              context,
              to,
              workspace,
              States.access(
                  context, RunFlags.locking(arguments), "migration destination state", true))) {
        requireSettled(target);
        if (approved
            || approved(
                "Copy the existing state to the new backend?",
                "From: %s\nTo:   %s\nAnswer 'no' to use the new backend as it is. Either way, a copy of the old state is kept."
                    .formatted(describe(source), describe(target)))) {
          context.guardExit(target::betweenWrites);
          target.overwrite(snapshot);
          target.keep(source.baseline());
        }
        if (from instanceof LocalBackend) {
          // The file stays behind, and must not be the one plain copy.
          source.renew();
        }
        return true;
      }
    }
  }

  private static String describe(StateSession session) {
    return session.location()
        + (session.state().isEmpty()
            ? " (empty)"
            : " (" + session.state().objects().size() + " object(s))");
  }

  private static void requireSettled(StateSession session) {
    if (!session.unsettledCreates().isEmpty()) {
      throw new DiagnosticException(
          "Cannot migrate a state with unfinished creates",
          "An earlier run on %s began to create %s, which may exist. That record cannot move. With the backend settings that reach this state, import each object or run \"loam state dismiss\"; then migrate."
              .formatted(
                  session.location(),
                  session.unsettledCreates().stream()
                      .map(attempt -> attempt.address().instance().toString())
                      .collect(Collectors.joining(", "))));
    }
  }

  private boolean approved(String question, String explanation) {
    if (arguments.isOn(BackendSetup.FORCE_COPY)) {
      return true;
    }
    if (!Prompts.allowed(context, arguments)) {
      throw new DiagnosticException(
          "State migration needs approval",
          "There is a state to copy to the new backend, and input is turned off. Add -force-copy to"
              + " copy it without being asked.");
    }
    while (true) {
      String answer =
          Prompts.ask(context, "\n" + question, explanation, false)
              .strip()
              .toLowerCase(Locale.ROOT);
      if (answer.equals("yes") || answer.equals("no")) {
        return answer.equals("yes");
      }
      context.terminal().println("Answer 'yes' or 'no'.");
    }
  }

  /** Left in place, the state would be offered for copying again, over a newer one. */
  private static void retire(Path file) {
    attempt(() -> {
      Files.move(
          file,
          file.resolveSibling(file.getFileName() + ".backup"),
          StandardCopyOption.ATOMIC_MOVE);
      Files.createFile(file);
    });
  }

  private interface Change {
    void make() throws IOException;
  }

  private static void attempt(Change change) {
    try {
      change.make();
    } catch (IOException e) {
      throw new DiagnosticException("Cannot migrate the local state", FailureWords.sentence(e));
    }
  }
}
