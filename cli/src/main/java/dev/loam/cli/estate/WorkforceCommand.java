package dev.loam.cli.estate;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.run.estate.LocalWorkforce;
import dev.loam.run.estate.Workforce;
import dev.loam.run.work.EstateSite;
import java.util.function.Function;

/** A command that can leave the work on roots to others. */
public interface WorkforceCommand extends Command {
  int run(Context context, Arguments arguments, Function<EstateSite, Workforce> hire);

  @Override
  default int run(Context context, Arguments arguments) {
    return run(context, arguments, LocalWorkforce::new);
  }
}
