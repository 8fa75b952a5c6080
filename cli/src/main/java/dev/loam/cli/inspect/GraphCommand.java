package dev.loam.cli.inspect;

import static java.util.Objects.requireNonNull;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.config.graph.Digraph;
import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.graph.ResourceGraph;
import dev.loam.config.tree.Configuration;
import dev.loam.engine.Engine;
import dev.loam.engine.order.OperationGraph;
import dev.loam.engine.order.Step;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.run.project.Project;
import dev.loam.storage.format.SavedPlan;
import dev.loam.views.text.GraphText;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
      Flag.valued("plan", "FILE", "Show the operations of this saved plan, and their order.");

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
    Project project = context.project(arguments);
    SavedPlan saved =
        arguments.text(PLAN) instanceof String file ? project.state().readPlan(file) : null;
    Configuration configuration =
        saved == null ? project.configuration() : project.configuration(saved);
    Engine engine = project.engine(configuration, _ -> {}, project.diagnostics());
    project.diagnostics().throwIfErrors();
    ReferenceGraph graph = engine.graph();
    String text;
    if ("plan-destroy".equals(type)) {
      text =
          drawn(
              engine.destruction(
                  saved == null ? project.state().read().state() : saved.plan().prior()));
    } else if (saved != null && (type == null || type.equals("apply"))) {
      text = drawn(engine.operations(saved.plan()));
    } else if (type == null) {
      text = GraphText.ofResources(ResourceGraph.of(configuration, graph));
    } else {
      text = GraphText.ofAll(graph.restrictedTo(graph.used()));
    }
    context.terminal().print(text);
    return 0;
  }

  private static String drawn(OperationGraph operations) {
    Digraph<GraphText.Item> graph = new Digraph<>();
    for (Step step : operations.steps().nodes()) {
      if (item(step) instanceof GraphText.Item item) {
        graph.add(item);
        operations
            .awaited(step)
            .map(needed -> requireNonNull(item(needed)))
            .forEach(needed -> graph.require(item, needed));
      }
    }
    return GraphText.ofWork(graph);
  }

  private static GraphText.@Nullable Item item(Step step) {
    return switch (step) {
      case Step.Evaluate(Node node) -> new GraphText.OfNode(node);
      case Step.Operation operation ->
          new GraphText.OfObject(
              operation.address(),
              operation.change().provider().configuration(),
              switch (operation.kind()) {
                case CREATE, UPDATE, READ, VERIFY -> GraphText.Fate.STAYS;
                case DELETE, DISCARD -> GraphText.Fate.DESTROYED;
                case FORGET -> GraphText.Fate.FORGOTTEN;
              });
      case Step.Invoke action -> new GraphText.OfAction(action.invocation());
      case Step.Join _, Step.Part _, Step.Aim _ -> null;
    };
  }
}
