package dev.loam.cli.inspect;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.functions.FunctionMetadata;

/** {@code loam metadata functions} */
public final class FunctionsCommand implements Command {
  @Override
  public Usage usage() {
    return Usage.of("Print the signatures of the built-in functions.", Flags.JSON);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    arguments.require(Flags.JSON);
    context.terminal().raw(FunctionMetadata.json());
    context.terminal().println("");
    return 0;
  }
}
