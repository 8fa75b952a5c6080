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
import dev.loam.run.project.States;
import dev.loam.storage.edit.StateEdits;
import dev.loam.storage.format.FormatException;
import dev.loam.storage.format.StateReader;
import dev.loam.storage.session.StateSession;
import java.io.IOException;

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
    Snapshot pushed =
        path.equals("-")
            ? fromInput(context)
            : States.readFile(context, path, "a state", StateReader::read);
    StateSession session = context.project(arguments).state().lock("state-push", true);
    Snapshot stored = session.snapshot();
    if (!arguments.isOn(FORCE)
        && StateEdits.objection(stored, pushed) instanceof String objection) {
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
            Product.COMPATIBLE_VERSION));
    return 0;
  }

  private static Snapshot fromInput(Context context) {
    try {
      return StateReader.read(context.host().in().readAllBytes());
    } catch (IOException | FormatException e) {
      throw new DiagnosticException(
          "Cannot read standard input", "It cannot be used as a state: " + e.getMessage() + ".");
    }
  }
}
