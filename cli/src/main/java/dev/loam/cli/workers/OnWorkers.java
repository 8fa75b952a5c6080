package dev.loam.cli.workers;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.estate.WorkforceCommand;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Usage;

/**
 * {@code loam all plan}, {@code apply} and {@code destroy}, which go to workers if Temporal's
 * address is given.
 */
public record OnWorkers(String name, WorkforceCommand command) implements Command {
  @Override
  public Usage usage() {
    return command.usage().with(WorkerFlags.TEMPORAL, WorkerFlags.STORE, WorkerFlags.TIMEOUT);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    if (WorkerFlags.given(context, arguments, WorkerFlags.TEMPORAL) != null
        || arguments.text(WorkerFlags.STORE) != null) {
      return WorkerClient.start(name, context, arguments);
    }
    return command.run(context, arguments);
  }
}
