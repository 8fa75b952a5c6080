package dev.loam.cli.workers;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;

/** {@code loam all runs}, {@code loam all attach} and {@code loam all cancel} */
public enum AllRunsCommand implements Command {
  RUNS,
  ATTACH,
  CANCEL;

  @Override
  public Usage usage() {
    Usage usage =
        switch (this) {
          case RUNS -> Usage.of("List the runs on workers.");
          case ATTACH ->
              Usage.of(
                      "Show a run on workers from its start, and answer its questions. An interrupt"
                          + " cancels the run.")
                  .taking("RUN", 1, 1);
          case CANCEL -> Usage.of("Stop a run on workers in good order.").taking("RUN", 1, 1);
        };
    return usage.with(
        WorkerFlags.TEMPORAL,
        this == ATTACH ? WorkerFlags.STORE : WorkerFlags.STORE.unlisted(),
        Flags.NO_COLOR.unlisted());
  }

  @Override
  public int run(Context context, Arguments arguments) {
    return switch (this) {
      case RUNS -> WorkerClient.list(context, arguments);
      case ATTACH -> WorkerClient.attach(context, arguments);
      case CANCEL -> WorkerClient.cancel(context, arguments);
    };
  }
}
