package dev.loam.cli.inspect;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.DisplayFlags;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Suggestions;
import dev.loam.model.state.OutputValue;
import dev.loam.values.NameMap;
import dev.loam.views.terminal.Terminal;
import dev.loam.views.value.Outputs;

/** {@code loam output} */
public final class OutputCommand implements Command {
  private static final Flag RAW =
      Flag.toggle("raw", "Print one string, number or bool as it is, without quotes or a newline.");

  @Override
  public Usage usage() {
    return Usage.of(
            "Print the root outputs that the state holds. One asked for by name is shown even if it"
                + " is sensitive.",
            RAW,
            DisplayFlags.SHOW_SENSITIVE,
            Flags.JSON,
            Flags.STATE,
            Flags.NO_COLOR)
        .accepting(DisplayFlags.PROGRESS)
        .with(Flags.VARIABLES)
        .taking("[NAME]", 0, 1);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    boolean json = arguments.isOn(Flags.JSON);
    boolean raw = arguments.isOn(RAW);
    if (raw && (json || arguments.operands().isEmpty())) {
      throw new DiagnosticException(
          "Invalid use of -raw", "It needs the name of one output, and does not go with -json.");
    }
    NameMap<OutputValue> outputs = context.project(arguments).state().read().state().outputs();
    Terminal terminal = context.terminal();
    if (outputs.isEmpty() && !json) {
      context.notice(
          Diagnostic.warning(
              "No outputs found", "The state has none. Declare an output, and apply."));
    } else if (arguments.operands().isEmpty()) {
      if (json) {
        Outputs.printAllJson(terminal, outputs);
      } else {
        Outputs.printAll(terminal, outputs);
      }
    } else {
      String name = arguments.operands().getFirst();
      OutputValue output = outputs.get(name);
      if (output == null) {
        throw new DiagnosticException(
            "No output named \"" + name + "\"",
            "An output reaches the state when it is applied, unless it is null."
                + Suggestions.hint(name, outputs.keySet()));
      }
      if (raw) {
        Outputs.printRaw(terminal, name, output.value());
      } else if (json) {
        Outputs.printJson(terminal, output.value());
      } else {
        Outputs.print(terminal, output.value());
      }
    }
    return 0;
  }
}
