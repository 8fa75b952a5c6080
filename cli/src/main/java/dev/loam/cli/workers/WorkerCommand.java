package dev.loam.cli.workers;

import static java.util.Objects.requireNonNullElse;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.run.manifest.RootDescription;

/** {@code loam worker} */
public final class WorkerCommand implements Command {
  static final Flag POOL =
      Flag.valued(
          "pool",
          "NAME",
          "Run the roots that name this pool. The default, \"default\", has those that name none.");
  static final Flag ROOTS =
      Flag.valued(
          "max-roots", "N", "Plan or apply at most this many roots at once. The default is 2.");

  @Override
  public Usage usage() {
    return Usage.of(
        "Plan and apply the roots of estates for \"loam all\" on other machines. It runs until it"
            + " is interrupted.",
        WorkerFlags.TEMPORAL,
        WorkerFlags.STORE,
        POOL,
        ROOTS,
        Flags.NO_COLOR.unlisted());
  }

  @Override
  public int run(Context context, Arguments arguments) {
    WorkerFrontend.serve(
        context,
        arguments,
        RootDescription.requirePool(requireNonNullElse(arguments.text(POOL), "default")),
        arguments.number(ROOTS, 1, 2));
    return 0;
  }
}
