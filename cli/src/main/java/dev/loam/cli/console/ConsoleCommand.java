package dev.loam.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.DisplayFlags;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.config.tree.Configuration;
import dev.loam.config.variables.InputValue;
import dev.loam.config.variables.RootVariables;
import dev.loam.engine.Engine;
import dev.loam.engine.eval.ModuleScope;
import dev.loam.engine.plan.PlanRequest;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.state.State;
import dev.loam.run.project.Project;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code loam console} */
public final class ConsoleCommand implements Command {
  private static final Flag PLAN =
      Flag.toggle("plan", "Plan first, and show the planned values instead of the stored ones.");

  @Override
  public Usage usage() {
    return Usage.of(
            "Evaluate expressions against the configuration and the state. With piped input, print"
                + " only the last line's result.",
            PLAN,
            Flags.STATE,
            Flags.INPUT,
            Flags.PARALLELISM)
        .with(Flags.VARIABLES)
        .with(DisplayFlags.DIAGNOSTICS)
        .accepting(List.of(Flags.TARGET));
  }

  @Override
  public int run(Context context, Arguments arguments) {
    Project project = context.project(arguments);
    Configuration configuration = project.configuration();
    Engine engine = project.engine(configuration, _ -> {}, project.diagnostics());
    State state = project.state().read().state();
    Map<String, InputValue> inputs =
        new HashMap<>(project.variables().inputs(configuration.root(), false));
    RootVariables.missing(configuration.root(), project.variables().raw())
        .forEach(variable ->
            inputs.put(variable.name(), new InputValue(Value.DYNAMIC, "nowhere", null)));
    NameMap<InputValue> values = NameMap.copyOf(inputs);
    ModuleScope planned =
        arguments.isOn(PLAN) ? plan(engine, state, values, project.diagnostics()) : null;
    ConsoleSession session =
        new ConsoleSession(planned == null ? engine.recall(state, values) : planned);
    context.report(project.diagnostics().list().stream().filter(Diagnostic::isError).toList());
    if (context.host().keyboard().isInteractive()) {
      LineEditor.run(context, session);
    } else {
      readPiped(context, session);
    }
    return 0;
  }

  /**
   * Null if there are mistakes that leave nothing to plan. The console is a way to look into them.
   */
  private static @Nullable ModuleScope plan(
      Engine engine, State state, NameMap<InputValue> inputs, Diagnostics diagnostics) {
    try {
      return engine.plan(PlanRequest.of(PlanMode.NORMAL, state, inputs)).scope();
    } catch (DiagnosticException e) {
      diagnostics.addAll(e.diagnostics());
      return null;
    }
  }

  private static void readPiped(Context context, ConsoleSession session) {
    String last = "";
    for (String line :
        new BufferedReader(new InputStreamReader(context.host().in(), UTF_8))
            .lines()
            .takeWhile(line -> !ConsoleSession.isExit(line))
            .toList()) {
      last = session.answer(line);
    }
    context.terminal().raw(last + "\n");
  }
}
