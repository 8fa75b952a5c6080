package dev.loam.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.DisplayFlags;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.RunFlags;
import dev.loam.cli.flags.Usage;
import dev.loam.config.tree.Configuration;
import dev.loam.config.variables.InputValue;
import dev.loam.engine.Engine;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.event.QueryEvent;
import dev.loam.model.state.State;
import dev.loam.run.project.Project;
import dev.loam.values.NameMap;
import dev.loam.views.run.RunView;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;

/** {@code loam query} */
public final class QueryCommand implements Command {
  private static final Flag GENERATE =
      Flag.valued(
          RunFlags.GENERATE.name(),
          "FILE",
          "Write a resource block and an import block for each result to this new file.");
  private static final String HEADING =
      "# Written by loam from the results of a query. Review it before you apply.\n";

  @Override
  public Usage usage() {
    return Usage.of(
            "List the real objects that the list blocks in .tfquery.hcl files ask for. Nothing is"
                + " changed.",
            GENERATE,
            Flags.JSON_EVENTS,
            Flags.NO_COLOR)
        .with(Flags.VARIABLES)
        .accepting(List.of(DisplayFlags.COMPACT_WARNINGS));
  }

  @Override
  public int run(Context context, Arguments arguments) {
    RunView view = context.startView(arguments);
    String file = arguments.text(GENERATE);
    PlanCommand.requireNew(context, file);
    Project project = context.project(arguments);
    project.plugins().warm();
    Configuration configuration = project.withQueries();
    Diagnostics diagnostics = project.diagnostics();
    Engine engine = project.engine(configuration, _ -> {}, diagnostics);
    State state = project.state().read().state();
    NameMap<InputValue> inputs = project.variables().inputs(configuration.root(), true);
    SortedMap<InstanceAddress, List<String>> generated = new ConcurrentSkipListMap<>();
    context.stopGracefully();
    try {
      engine.query(
          state,
          inputs,
          file != null,
          event -> {
            view.query(event);
            if (event instanceof QueryEvent.Found found
                && found.generated() instanceof QueryEvent.Blocks blocks) {
              generated
                  .computeIfAbsent(found.list(), _ -> new ArrayList<>())
                  .add("\n" + blocks.resource() + "\n\n" + blocks.importing() + "\n");
            }
          });
      // A part of the results would pass for all of them.
      if (file != null && !generated.isEmpty() && !diagnostics.hasErrors()) {
        PlanCommand.write(
            context,
            file,
            generated.values().stream()
                .flatMap(List::stream)
                .collect(Collectors.joining("", HEADING, ""))
                .getBytes(UTF_8));
      }
    } catch (DiagnosticException e) {
      diagnostics.addAll(e.diagnostics());
    }
    view.diagnostics(diagnostics.list());
    return diagnostics.hasErrors() ? 1 : 0;
  }
}
