package dev.loam.cli.state;

import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.RunFlags;
import dev.loam.run.project.StateAccess;
import dev.loam.run.project.States;
import dev.loam.run.project.Workspaces;
import dev.loam.storage.format.Envelope;
import dev.loam.storage.local.LocalBackend;
import dev.loam.storage.session.StateSession;
import dev.loam.storage.store.Backend;
import dev.loam.storage.store.Protection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Opens states for the commands that edit them by hand. Each edit of a file leaves a numbered
 * backup.
 */
final class StateEditing {
  static final Flag DRY_RUN = Flag.toggle("dry-run", "Only say what would be done.");
  static final Flag FILE =
      Flag.valued("state", "FILE", "Edit this state file instead of the workspace's state.");
  static final Flag BACKUP =
      Flag.valued(
          "backup",
          "FILE",
          "Keep the previous state here, instead of in a numbered file beside the state.");
  static final List<Flag> FLAGS =
      List.of(
          FILE,
          BACKUP,
          Flags.LOCK,
          Flags.LOCK_TIMEOUT,
          Flags.VAR,
          Flags.VAR_FILE,
          Flags.IGNORE_REMOTE_VERSION);

  private StateEditing() {}

  /** The local file behind {@code -state} or the workspace, or else the workspace's backend. */
  static Backend backend(Context context, Arguments arguments, StateAccess state) {
    return arguments.text(FILE) instanceof String path
        ? file(context, path, state::protection)
        : state.configuredBackend();
  }

  /** A plain file stays plain, since it may belong to another configuration. */
  static Backend file(Context context, String path, Supplier<Protection> otherwise) {
    return new LocalBackend(
        context.workingDirectory(),
        path,
        "",
        new LocalBackend.Overrides(path, null, null),
        isPlain(context.resolve(path)) ? Protection.NONE : otherwise.get());
  }

  private static boolean isPlain(Path file) {
    try {
      byte[] content = Files.readAllBytes(file);
      return content.length > 0 && content[0] == '{' && !Envelope.isOne(content);
    } catch (IOException missing) {
      return false;
    }
  }

  static @Nullable Path pathOf(Context context, Backend backend) {
    return backend instanceof LocalBackend local
        ? context.resolve(local.path(Workspaces.selected(context)))
        : null;
  }

  static StateSession open(
      Context context, Arguments arguments, Backend backend, Flag backupFlag, String operation) {
    String workspace = Workspaces.selected(context);
    Backend backedUp = backend;
    if (backend instanceof LocalBackend local) {
      String path = local.path(workspace);
      String backup =
          arguments.text(backupFlag) instanceof String given && !given.equals("-")
              ? given
              : numbered(context, path);
      backedUp = local.with(new LocalBackend.Overrides(path, null, backup));
    }
    return States.open(
        context,
        backedUp,
        workspace,
        States.access(context, RunFlags.locking(arguments), operation, true));
  }

  /** Several edits may fall within one second, and each keeps its own backup. */
  private static String numbered(Context context, String path) {
    long second = Instant.now().getEpochSecond();
    while (Files.exists(context.resolve(path + "." + second + ".backup"))) {
      second++;
    }
    return path + "." + second + ".backup";
  }
}
