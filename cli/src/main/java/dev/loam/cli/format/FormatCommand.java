package dev.loam.cli.format;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;

/** {@code loam fmt} */
public final class FormatCommand implements Command {
  @Override
  public Usage usage() {
    return Usage.of(
            "Rewrite configuration, variable and test files in the standard layout. \"-\" formats"
                + " standard input.",
            Formatting.LIST,
            Formatting.WRITE,
            Formatting.DIFF,
            Formatting.CHECK,
            Formatting.RECURSIVE,
            Flags.NO_COLOR)
        .taking("[FILE|FOLDER|-]...", 0, Integer.MAX_VALUE);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    return new Formatting(context, arguments).run();
  }
}
