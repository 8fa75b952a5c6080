package dev.loam.cli.state;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Product;
import dev.loam.model.state.Snapshot;
import dev.loam.run.project.StateAccess;
import dev.loam.run.project.States;
import dev.loam.storage.edit.StateEdits;
import dev.loam.storage.format.Envelope;
import dev.loam.storage.format.FormatException;
import dev.loam.storage.format.RescuedState;
import dev.loam.storage.session.StateSession;
import java.io.IOException;
import java.util.function.Function;

/** {@code loam state push} */
public final class StatePushCommand implements Command {
  private static final Flag FORCE =
      Flag.toggle("force", "Replace the state even if it is newer, or has another lineage.");

  @Override
  public Usage usage() {
    return Usage.of(
            "Replace the state with the content of a file, or of standard input for \"-\".",
            FORCE,
            Flags.IGNORE_REMOTE_VERSION)
        .with(Flags.LOCKING)
        .with(Flags.VARIABLES)
        .taking("FILE", 1, 1);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    String path = arguments.operands().getFirst();
    StateAccess state = context.project(arguments).state();
    Function<byte[], RescuedState> reader =
        bytes ->
            RescuedState.read(Envelope.isOne(bytes) ? state.protection().open(bytes, path) : bytes);
    RescuedState file =
        path.equals("-")
            ? fromInput(context, reader)
            : States.readFile(context, path, "a state", reader);
    Snapshot pushed = file.snapshot();
    StateSession session = state.lock("state-push", true);
    Snapshot stored = session.snapshot();
    // What a run could not store comes after anything that its journal has just given.
    Snapshot rival = session.recoveredFrom(file.run()) ? session.beforeRecovery() : stored;
    if (!arguments.isOn(FORCE) && StateEdits.objection(rival, pushed) instanceof String objection) {
      throw new DiagnosticException(
          "Cannot push " + path,
          objection + " To replace the stored state all the same, add -force.");
    }
    // The serial rises with any change, so that a plan saved from either state is seen to be stale.
    boolean same = stored == null || stored.state().equals(pushed.state());
    session.overwrite(
        new Snapshot(
            pushed.state(),
            pushed.lineage(),
            pushed.serial() + (same ? 0 : 1),
            Product.COMPATIBLE_VERSION),
        file::settles);
    return 0;
  }

  private static RescuedState fromInput(Context context, Function<byte[], RescuedState> reader) {
    try {
      return reader.apply(context.host().in().readAllBytes());
    } catch (IOException | FormatException e) {
      throw new DiagnosticException(
          "Cannot read standard input", "It cannot be used as a state: " + e.getMessage() + ".");
    }
  }
}
