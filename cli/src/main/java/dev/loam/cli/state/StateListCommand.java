package dev.loam.cli.state;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.cli.project.Project;
import dev.loam.model.address.Addresses;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import dev.loam.storage.format.ObjectJson;
import java.util.List;

/** {@code loam state list} */
public final class StateListCommand implements Command {
  private static final Flag ID =
      Flag.valued("id", "ID", "List only the instances whose id attribute is this.");

  @Override
  public Usage usage() {
    return Usage.of(
            "List the instances in the state, or those within the given addresses.",
            ID,
            Flags.STATE)
        .taking("[ADDRESS...]", 0, Integer.MAX_VALUE);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    State state = StateLookup.require(new Project(context, arguments).readState());
    List<InstanceAddress> listed =
        arguments.operands().isEmpty()
            ? StateLookup.instances(state)
            : arguments.operands().stream()
                .flatMap(address -> StateLookup.matching(state, Addresses.target(address)).stream())
                .toList();
    String id = arguments.text(ID);
    for (InstanceAddress address : listed) {
      if (id == null
          || (state.objects().get(address.current()) instanceof StoredObject object
              && id.equals(ObjectJson.idOf(object)))) {
        context.terminal().println(address.toString());
      }
    }
    return 0;
  }
}
