package dev.loam.cli.state;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.DisplayFlags;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.model.address.Addresses;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import dev.loam.run.project.Project;
import dev.loam.views.text.StateText;

/** {@code loam state show} */
public final class StateShowCommand implements Command {
  @Override
  public Usage usage() {
    return Usage.of(
            "Print the attributes of one instance in the state.",
            Flags.STATE,
            DisplayFlags.SHOW_SENSITIVE,
            Flags.NO_COLOR)
        .with(Flags.VARIABLES)
        .taking("ADDRESS", 1, 1);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    InstanceAddress address = Addresses.instance(arguments.operands().getFirst());
    Project project = context.project(arguments);
    State state = StateLookup.require(project.state().read());
    StoredObject object = state.objects().get(address.current());
    if (object == null) {
      throw StateLookup.noInstance(state, address);
    }
    StateText.printObject(context.terminal(), address.current(), object, project.providers());
    return 0;
  }
}
