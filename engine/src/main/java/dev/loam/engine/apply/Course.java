package dev.loam.engine.apply;

import dev.loam.config.graph.Digraph;
import dev.loam.config.graph.Node;
import dev.loam.engine.eval.Frames;
import dev.loam.engine.eval.Member;
import dev.loam.engine.eval.Run;
import dev.loam.engine.order.Agenda;
import dev.loam.engine.order.ApplySchedule;
import dev.loam.engine.order.OperationGraph;
import dev.loam.engine.order.Pipeline;
import dev.loam.engine.order.Step;
import dev.loam.engine.task.Scheduler;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ResourceMode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The steps of an apply under one schedule, and which of them matter most. */
final class Course {
  private final Run run;
  private final Digraph<Step> steps;
  private final Map<Step, Integer> chains;
  private final @Nullable Aims aims;

  Course(
      Run run,
      Agenda agenda,
      OperationGraph graph,
      ApplySchedule schedule,
      Frames frames,
      BlockValues blocks) {
    this.run = run;
    chains =
        graph.operations().size() <= run.services().slots().limit()
            ? Map.of()
            : graph
                .steps()
                .remaining(step ->
                    step instanceof Step.Operation operation && operation.kind().isShown() ? 1 : 0);
    if (schedule == ApplySchedule.BLOCKS) {
      steps = graph.steps();
      aims = null;
    } else {
      Pipeline pipeline = new Pipeline(run, agenda, graph, schedule);
      steps = pipeline.steps();
      aims = new Aims(run.configuration(), agenda.graph(), pipeline, frames, blocks);
    }
  }

  Digraph<Step> steps() {
    return steps;
  }

  /** The number of operations in the longest chain that starts at the step. */
  int rank(Step step) {
    return chains.getOrDefault(
        step.node() instanceof Node node ? new Step.Evaluate(node) : step, 0);
  }

  /** Whether it needs no provider. */
  boolean isBrief(Step step) {
    return switch (step.node()) {
      case null -> false;
      case Node.ProviderSetup _ -> false;
      case Node.Block(ConfigResource address) -> address.name().mode() != ResourceMode.EPHEMERAL;
      default -> true;
    };
  }

  List<Scheduler.Wait<Step>> found(Step step) {
    return aims == null ? List.of() : aims.after(step);
  }

  /** Null where whole blocks are waited for, so that nothing can be read too early. */
  @Nullable Predicate<Traversal> mayLookEarly() {
    return aims == null ? null : aims::mayLookEarly;
  }

  Member current(Member member) {
    return aims == null ? member : aims.current(member);
  }

  /** How long the operations would have taken. It is asked once every value is known. */
  Duration forecast(Map<Step, Duration> durations) {
    for (Step step : List.copyOf(steps.nodes())) {
      found(step).forEach(wait -> steps.require(wait.node(), wait.prerequisite()));
    }
    return Forecast.of(steps, durations, this::rank, run.services().slots().limit());
  }
}
