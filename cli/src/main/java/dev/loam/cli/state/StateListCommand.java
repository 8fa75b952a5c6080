package dev.loam.cli.state;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Usage;
import dev.loam.model.state.State;

/** {@code loam state list} */
public final class StateListCommand implements Command {
  @Override
  public Usage usage() {
    return StateLookup.usage(
        "List the instances in the state, or those within the given addresses.");
  }

  @Override
  public int run(Context context, Arguments arguments) {
    State state = StateLookup.require(context.project(arguments).state().read());
    StateLookup.selected(state, arguments)
        .forEach(address -> context.terminal().println(address.toString()));
    return 0;
  }
}
