package dev.loam.cli.state;

import static java.util.Objects.requireNonNullElse;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.DisplayFlags;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.config.tree.Configuration;
import dev.loam.engine.Engine;
import dev.loam.engine.SingleImport;
import dev.loam.model.address.Addresses;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.state.State;
import dev.loam.run.project.Project;
import dev.loam.storage.session.StateSession;
import dev.loam.views.run.RunView;
import java.util.List;

/** {@code loam import} */
public final class ImportCommand implements Command {
  private static final Flag CONFIG =
      Flag.valued("config", "FOLDER", "Read the configuration from this folder.");

  @Override
  public Usage usage() {
    return Usage.of(
            "Record an existing object in the state, under the address of a configured resource. An"
                + " import block does the same through a plan.",
            CONFIG,
            Flags.INPUT,
            Flags.PARALLELISM,
            Flags.STATE,
            Flags.STATE_OUT,
            Flags.BACKUP,
            Flags.NO_COLOR,
            Flags.IGNORE_REMOTE_VERSION)
        .with(Flags.LOCKING)
        .with(Flags.VARIABLES)
        .with(DisplayFlags.DIAGNOSTICS)
        .accepting(List.of(Flags.TARGET))
        .taking("ADDRESS ID", 2, 2);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    InstanceAddress address = Addresses.instance(arguments.operands().getFirst());
    RunView view = context.startView(arguments);
    Project project = context.project(arguments, requireNonNullElse(arguments.text(CONFIG), "."));
    project.plugins().warm();
    Configuration configuration = project.configuration();
    Engine engine = project.engine(configuration, view, project.diagnostics());
    StateSession session = project.state().lock("OperationTypeInvalid", true);
    State imported =
        SingleImport.run(
            engine,
            configuration,
            session.state(),
            project.variables().inputs(configuration.root(), true),
            address,
            arguments.operands().getLast(),
            project.diagnostics());
    session.saveImport(imported, address.current());
    view.diagnostics(project.diagnostics().list());
    context.terminal().success("\nImport successful!");
    context
        .terminal()
        .println(
            "\n"
                + address
                + " is now in the state. Plan next, to see whether its configuration matches it.");
    return 0;
  }
}
