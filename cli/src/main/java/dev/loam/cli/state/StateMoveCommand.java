package dev.loam.cli.state;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Usage;
import dev.loam.hcl.format.Literals;
import dev.loam.model.address.Addresses;
import dev.loam.model.address.Target;
import dev.loam.model.state.State;
import dev.loam.run.project.StateAccess;
import dev.loam.storage.edit.StateMove;
import dev.loam.storage.session.StateSession;
import dev.loam.storage.store.Backend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** {@code loam state mv} */
public final class StateMoveCommand implements Command {
  private static final Flag OUT =
      Flag.valued(
          "state-out",
          "FILE",
          "Move the objects into this state file, which is created if need be.");
  private static final Flag BACKUP_OUT =
      Flag.valued("backup-out", "FILE", "Like -backup, for the file of -state-out.");

  @Override
  public Usage usage() {
    return Usage.of(
            "Give a module, a resource or an instance another address in the state. The real"
                + " objects stay as they are.",
            StateEditing.DRY_RUN,
            OUT,
            BACKUP_OUT)
        .with(StateEditing.FLAGS)
        .taking("SOURCE DESTINATION", 2, 2);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    Target from = Addresses.target(arguments.operands().getFirst());
    Target to = Addresses.target(arguments.operands().getLast());
    StateAccess access = context.project(arguments).state();
    Backend backend = StateEditing.backend(context, arguments, access);
    StateSession source =
        StateEditing.open(context, arguments, backend, StateEditing.BACKUP, "state-mv");
    State state = StateLookup.require(source);
    StateSession other =
        arguments.text(OUT) instanceof String path
                && !isSameFile(context.resolve(path), StateEditing.pathOf(context, backend))
            ? StateEditing.open(
                context,
                arguments,
                StateEditing.file(
                    context,
                    path,
                    () ->
                        Files.exists(context.resolve(path))
                            ? access.protection()
                            : source.protection()),
                BACKUP_OUT,
                "state-mv")
            : null;
    StateMove move = StateMove.of(state, other == null ? null : other.state(), from, to);
    boolean dry = arguments.isOn(StateEditing.DRY_RUN);
    if (!dry) {
      // The destination goes first, so that a failure in between leaves the objects in both.
      if (other != null) {
        other.save(move.destination());
      }
      source.save(move.source());
    }
    move.steps()
        .forEach(step ->
            context
                .terminal()
                .println(
                    (dry ? "Would move " : "Move ")
                        + Literals.quote(step.from().toString())
                        + " to "
                        + Literals.quote(step.to().toString())));
    if (!dry) {
      context.terminal().println("Successfully moved " + move.steps().size() + " object(s).");
    }
    return 0;
  }

  private static boolean isSameFile(Path path, @Nullable Path other) {
    try {
      return other != null && Files.isSameFile(path, other);
    } catch (IOException missing) {
      return false;
    }
  }
}
