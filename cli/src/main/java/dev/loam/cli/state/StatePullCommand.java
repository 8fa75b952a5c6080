package dev.loam.cli.state;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.model.Product;
import dev.loam.model.state.Snapshot;
import dev.loam.storage.format.StateWriter;

/** {@code loam state pull} */
public final class StatePullCommand implements Command {
  @Override
  public Usage usage() {
    return Usage.of("Print the state in the form of a state file, secrets included.")
        .with(Flags.VARIABLES)
        .ignoringOperands();
  }

  @Override
  public int run(Context context, Arguments arguments) {
    if (context.project(arguments).state().read().snapshot() instanceof Snapshot snapshot) {
      context
          .terminal()
          .raw(
              StateWriter.write(
                  new Snapshot(
                      snapshot.state(),
                      snapshot.lineage(),
                      snapshot.serial(),
                      Product.COMPATIBLE_VERSION)));
      context.terminal().println("");
    }
    return 0;
  }
}
