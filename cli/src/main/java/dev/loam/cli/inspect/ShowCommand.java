package dev.loam.cli.inspect;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.cli.project.Project;
import dev.loam.cli.project.States;
import dev.loam.cli.run.Examined;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.state.Snapshot;
import dev.loam.model.state.State;
import dev.loam.storage.format.PlanReader;
import dev.loam.storage.format.SavedPlan;
import dev.loam.storage.format.StateReader;
import dev.loam.views.cause.CauseText;
import dev.loam.views.html.PlanPage;
import dev.loam.views.json.PlanJson;
import dev.loam.views.json.StateJson;
import dev.loam.views.terminal.Terminal;
import dev.loam.views.text.PlanText;
import dev.loam.views.text.StateText;
import java.util.List;

/** {@code loam show} */
public final class ShowCommand implements Command {
  private static final Flag HTML =
      Flag.toggle(
          "html",
          "Print a web page about the saved plan, or else about one that is made now. Only then do"
              + " the flags below apply.");

  @Override
  public Usage usage() {
    return Usage.of(
            "Print a saved plan, a state file, or else the current state.",
            Flags.JSON,
            Flags.NO_COLOR,
            HTML)
        .with(Examined.FLAGS)
        .taking("[FILE]", 0, 1);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    Project project = new Project(context, arguments);
    Terminal terminal = context.terminal();
    boolean json = arguments.isOn(Flags.JSON);
    if (arguments.isOn(HTML)) {
      if (json) {
        throw new DiagnosticException("Conflicting flags", "Choose either -html or -json.");
      }
      Examined examined =
          Examined.of(
              context,
              arguments,
              project,
              arguments.operands().isEmpty() ? null : arguments.operands().getFirst());
      terminal.raw(
          PlanPage.render(
              List.of(examined.explainer().review()),
              null,
              project.providers(),
              context.secrets()));
      return examined.status();
    }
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
        CauseText.printReplacements(
            terminal,
            new Examined(context, project, project.configuration(saved), saved.plan())
                .replacements());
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
