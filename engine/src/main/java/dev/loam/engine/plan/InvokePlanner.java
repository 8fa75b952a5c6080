package dev.loam.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Node;
import dev.loam.config.tree.Resource;
import dev.loam.engine.eval.Expansion;
import dev.loam.engine.eval.Frames;
import dev.loam.engine.eval.Instances;
import dev.loam.engine.eval.ProviderPool;
import dev.loam.engine.eval.Rules;
import dev.loam.engine.eval.Run;
import dev.loam.engine.order.Agenda;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Suggestions;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.address.Target;
import dev.loam.model.plan.Invocation;
import dev.loam.model.plan.Plan;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Plans the action that the request's one target names. What it reads is refreshed, and nothing
 * changes.
 */
final class InvokePlanner implements Planner {
  private static final Rules RULES =
      new Rules(false, Rules.Unknowns.TOLERATE, Rules.Verdict.WARN, Rules.Verdict.WARN);

  @Override
  public Planned plan(Run run, ProviderPool providers, PlanRequest request) {
    Target wanted = request.targets().addresses().getFirst();
    ConfigResource address =
        new ConfigResource(wanted.module().path(), requireNonNull(wanted.resource()));
    if (!(run.configuration().resource(address) instanceof Resource block)) {
      throw new DiagnosticException(
          "No such action",
          "The configuration has no "
              + address
              + "."
              + Suggestions.hint(
                  address.toString(), run.graph().nodes().stream().map(Node::toString).toList()));
    }
    try (Groundwork ground = new Groundwork(run, providers, request, RULES)) {
      ActionPlanner actions = ground.actionPlanner();
      Predicate<ConfigResource> others = new RefreshPlanner(Map.of()).blocks(ground);
      ground.walkRefreshing(
          ground.selection.nodes(),
          node ->
              ground.pass.run(
                  node,
                  each ->
                      each.equals(address)
                          ? ground.perform(actions.invoke(address, wanted))
                          : others.test(each)));
      ground.review(List.of());
      List<Invocation> invocations = actions.sorted();
      if (invocations.isEmpty() && !run.diagnostics().hasErrors()) {
        run.diagnostics().add(nothing(wanted, block, ground.pass.frames()));
      }
      return new Planned(
          ground
              .gather(ground.findings(List.of(), List.of()).applyable(!invocations.isEmpty()))
              .withInvocations(invocations),
          ground.pass.frames().view(),
          null);
    }
  }

  /** As in Terraform, only a key that the action lacks is an error. */
  private static Diagnostic nothing(Target wanted, Resource block, Frames frames) {
    Instances instances = frames.instances(new ResourceAddress(wanted.module(), block.name()));
    if (instances != null && instances.expansion() instanceof Expansion.Undecided) {
      return Diagnostic.error(
          "Instances are not known",
          "The count or for_each of " + wanted + " depends on something that has not been applied.",
          block.range());
    }
    Diagnostic found =
        Diagnostic.error(
            "No such action instance",
            wanted
                + " matches no instance."
                + (instances == null ? " Give each repeated module in the address its key." : ""),
            block.range());
    return instances == null || wanted.key().equals(InstanceKey.NONE) ? found.asWarning() : found;
  }

  @Override
  public Agenda agenda(Run run, Plan plan) {
    return new Agenda(
        Agenda.Basis.STATE, Teardown.graph(run.graph()), Set.of(), List.of(), List.of());
  }
}
