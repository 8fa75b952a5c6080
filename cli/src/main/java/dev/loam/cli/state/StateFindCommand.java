package dev.loam.cli.state;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.engine.Engine;
import dev.loam.model.address.Addresses;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.state.Sighting;
import dev.loam.run.project.Project;
import dev.loam.storage.session.StateSession;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import dev.loam.views.text.SightingText;
import java.util.List;

/** {@code loam state find} */
public final class StateFindCommand implements Command {
  @Override
  public Usage usage() {
    return Usage.of(
            "List the real objects of a resource's type that the state lacks, with an import block"
                + " for each. Those most like its unfinished create come first. Nothing is"
                + " changed.",
            Flags.STATE,
            Flags.INPUT,
            Flags.NO_COLOR)
        .with(Flags.LOCKING)
        .with(Flags.VARIABLES)
        .taking("ADDRESS", 1, 1);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    InstanceAddress address = Addresses.instance(arguments.operands().getFirst());
    Project project = context.project(arguments);
    project.plugins().warm();
    Engine engine = project.engine(project.configuration(), _ -> {}, project.diagnostics());
    // Under the lock, no other run is between making an object and storing it.
    StateSession session = project.state().lock("state-find", false);
    List<NameMap<Value>> sent =
        session.unsettled().stream()
            .filter(attempt -> attempt.address().instance().equals(address))
            .map(attempt -> attempt.intent().arguments())
            .filter(clues -> !clues.isEmpty())
            .toList();
    List<Sighting> found =
        engine.find(
            session.state(),
            project.variables().inputs(project.configuration().root(), true),
            address,
            sent);
    project.diagnostics().list().forEach(context::notice);
    SightingText.print(
        context.terminal(),
        address,
        found,
        !sent.isEmpty(),
        session.state().objects().containsKey(address.current()));
    return 0;
  }
}
