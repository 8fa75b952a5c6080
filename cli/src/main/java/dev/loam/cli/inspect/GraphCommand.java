package dev.loam.cli.inspect;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.cli.project.Project;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.graph.ResourceGraph;
import dev.loam.config.tree.Configuration;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.views.text.GraphText;
import java.util.List;

/** {@code loam graph} */
public final class GraphCommand implements Command {
  private static final List<String> TYPES =
      List.of("plan", "plan-refresh-only", "plan-destroy", "apply");
  private static final Flag TYPE =
      Flag.valued(
          "type",
          "TYPE",
          "Show values, modules and providers too. One of: " + String.join(", ", TYPES) + ".");
  private static final Flag PLAN =
      Flag.valued("plan", "FILE", "Show the full graph of the configuration in this saved plan.");

  @Override
  public Usage usage() {
    // A cycle is always an error that lists its steps, and Terraform ignores the depth too.
    return Usage.of(
            "Print what depends on what, in the DOT language of Graphviz.",
            TYPE,
            PLAN,
            Flag.toggle("draw-cycles", ""),
            Flag.valued("module-depth", "N", ""),
            Flag.toggle("verbose", ""))
        .with(Flags.VARIABLES);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    String type = arguments.text(TYPE);
    if (type != null && !TYPES.contains(type)) {
      throw new DiagnosticException(
          "Invalid value for -type", "It must be one of: " + String.join(", ", TYPES) + ".");
    }
    Project project = new Project(context, arguments);
    String plan = arguments.text(PLAN);
    Configuration configuration =
        plan == null
            ? project.configuration()
            : project.configuration(project.state().readPlan(plan));
    ReferenceGraph graph = project.engine(configuration, _ -> {}, project.diagnostics()).graph();
    project.diagnostics().throwIfErrors();
    if ("plan-destroy".equals(type) || (plan != null && (type == null || type.equals("apply")))) {
      context.notice(
          Diagnostic.warning(
              "This is the graph of the configuration",
              "loam does not draw the operations of a destroy or of a saved plan. \"loam show"
                  + " -html\" has a picture of a plan's changes."));
    }
    context
        .terminal()
        .print(
            type == null && plan == null
                ? GraphText.ofResources(ResourceGraph.of(configuration, graph))
                : GraphText.ofAll(graph.restrictedTo(graph.used())));
    return 0;
  }
}
