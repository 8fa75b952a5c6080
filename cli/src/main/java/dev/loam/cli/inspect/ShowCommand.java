package dev.loam.cli.inspect;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.cli.project.Project;
import dev.loam.cli.project.States;
import dev.loam.model.state.Snapshot;
import dev.loam.model.state.State;
import dev.loam.storage.format.PlanReader;
import dev.loam.storage.format.SavedPlan;
import dev.loam.storage.format.StateReader;
import dev.loam.views.json.PlanJson;
import dev.loam.views.json.StateJson;
import dev.loam.views.terminal.Terminal;
import dev.loam.views.text.PlanText;
import dev.loam.views.text.StateText;

/** {@code loam show} */
public final class ShowCommand implements Command {
  @Override
  public Usage usage() {
    return Usage.of(
            "Print a saved plan, a state file, or else the current state.",
            Flags.JSON,
            Flags.NO_COLOR)
        .taking("[FILE]", 0, 1);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    Project project = new Project(context, arguments);
    Terminal terminal = context.terminal();
    boolean json = arguments.isOn(Flags.JSON);
    Record shown =
        arguments.operands().isEmpty()
            ? project.readState().snapshot()
            : States.readFile(
                context, arguments.operands().getFirst(), "a plan or a state", ShowCommand::read);
    if (shown instanceof SavedPlan saved) {
      if (json) {
        PlanJson.print(terminal, saved.plan(), project.configuration(saved), project.providers());
      } else {
        PlanText.print(terminal, saved.plan(), project.providers());
      }
    } else if (json) {
      StateJson.print(
          terminal,
          shown instanceof Snapshot snapshot ? snapshot.state() : State.EMPTY,
          project.providers());
    } else if (shown instanceof Snapshot snapshot) {
      StateText.print(terminal, snapshot.state(), project.providers());
    } else {
      terminal.println("No state.");
    }
    return 0;
  }

  private static Record read(byte[] bytes) {
    return PlanReader.isAnyPlan(bytes) ? PlanReader.read(bytes) : StateReader.read(bytes);
  }
}
