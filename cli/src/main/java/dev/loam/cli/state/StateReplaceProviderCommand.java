package dev.loam.cli.state;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.context.Prompts;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.state.State;
import dev.loam.run.project.Project;
import dev.loam.storage.edit.StateEdits;
import dev.loam.storage.session.StateSession;
import dev.loam.views.terminal.Terminal;
import java.util.List;

/** {@code loam state replace-provider} */
public final class StateReplaceProviderCommand implements Command {
  @Override
  public Usage usage() {
    return Usage.of(
            "Hand every object of one provider over to another, in the state.", Flags.AUTO_APPROVE)
        .with(StateEditing.FLAGS)
        .taking("FROM TO", 2, 2);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    Project project = context.project(arguments);
    String registry = project.lock().defaultRegistry();
    ProviderSource from = ProviderSource.parse(arguments.operands().getFirst(), registry);
    ProviderSource to = ProviderSource.parse(arguments.operands().getLast(), registry);
    StateSession session =
        StateEditing.open(
            context,
            arguments,
            StateEditing.backend(context, arguments, project.state()),
            StateEditing.BACKUP,
            "state-replace-provider");
    State state = StateLookup.require(session);
    List<ResourceAddress> resources =
        state.objects().entrySet().stream()
            .filter(entry -> entry.getValue().provider().source().equals(from))
            .map(entry -> entry.getKey().resource())
            .distinct()
            .toList();
    Terminal terminal = context.terminal();
    if (resources.isEmpty()) {
      terminal.println("No matching resources found.");
      return 0;
    }
    terminal.println(
        "  ~ Updating provider:\n    - %s\n    + %s\n\nChanging %d resources:\n"
            .formatted(from, to, resources.size()));
    resources.forEach(resource -> terminal.println("  " + resource));
    if (!arguments.isOn(Flags.AUTO_APPROVE)
        && !Prompts.confirm(
            context,
            "Do you want to make these changes?",
            "loam will edit the state as shown above.")) {
      terminal.println("Cancelled replacing providers.");
      return 0;
    }
    session.save(StateEdits.withProviderReplaced(state, from, to));
    terminal.println("\nSuccessfully replaced provider for " + resources.size() + " resources.");
    return 0;
  }
}
