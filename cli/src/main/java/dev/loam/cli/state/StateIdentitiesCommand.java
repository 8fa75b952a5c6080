package dev.loam.cli.state;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import dev.loam.views.json.IdentitiesJson;
import java.util.HashMap;
import java.util.Map;

/** {@code loam state identities} */
public final class StateIdentitiesCommand implements Command {
  @Override
  public Usage usage() {
    return StateLookup.usage(
            "Print the identities of the instances in the state, or of those within the given"
                + " addresses.")
        .with(Flags.JSON);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    arguments.require(Flags.JSON);
    State state = StateLookup.require(context.project(arguments).state().read());
    Map<InstanceAddress, StoredObject> objects = new HashMap<>();
    for (InstanceAddress address : StateLookup.selected(state, arguments)) {
      if (state.objects().get(address.current()) instanceof StoredObject object) {
        objects.put(address, object);
      }
    }
    IdentitiesJson.print(context.terminal(), objects);
    return 0;
  }
}
