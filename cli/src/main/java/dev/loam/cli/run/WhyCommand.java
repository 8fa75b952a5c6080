package dev.loam.cli.run;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.engine.explain.Explainer;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Suggestions;
import dev.loam.model.address.Addresses;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.Target;
import dev.loam.model.explain.ActionExplanation;
import dev.loam.model.explain.Explanation;
import dev.loam.model.plan.Deferral;
import dev.loam.model.plan.Invocation;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.ResourceChange;
import dev.loam.views.cause.CauseJson;
import dev.loam.views.cause.CauseText;
import java.util.List;

/** {@code loam why} */
public final class WhyCommand implements Command {
  @Override
  public Usage usage() {
    return Usage.of(
            "Give the chain of causes for a planned change. Without a saved plan, make one first.",
            Flags.JSON,
            Flags.INPUT,
            Flags.NO_COLOR)
        .with(Examined.FLAGS)
        .taking("ADDRESS [PLAN]", 1, 2);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    List<String> operands = arguments.operands();
    Target target = Addresses.target(operands.getFirst());
    Examined examined =
        Examined.of(
            context,
            arguments,
            context.project(arguments),
            operands.size() > 1 ? operands.get(1) : null);
    List<ResourceChange> named =
        examined.plan().changes().stream()
            .filter(change -> target.contains(change.address().instance()))
            .toList();
    List<Invocation> invoked =
        examined.plan().invocations().stream()
            .filter(each -> target.contains(each.action()))
            .toList();
    if (named.isEmpty() && invoked.isEmpty()) {
      throw absent(target, examined.plan());
    }
    List<ResourceChange> changing = named.stream().filter(ResourceChange::isChange).toList();
    Explainer explainer = examined.explainer();
    List<Explanation> explanations =
        (changing.isEmpty() ? named : changing).stream().map(explainer::explain).toList();
    List<ActionExplanation> actions = invoked.stream().map(explainer::explain).toList();
    if (arguments.isOn(Flags.JSON)) {
      CauseJson.print(context.terminal(), explanations, actions);
    } else {
      CauseText.print(context.terminal(), explanations, actions);
    }
    return examined.status();
  }

  private static DiagnosticException absent(Target target, Plan plan) {
    String summary = "The plan has no change for " + target;

    for (Deferral deferral : plan.deferred()) {
      boolean named =
          switch (deferral.subject()) {
            case Deferral.OfResource(ConfigResource block) ->
                target.resource() != null && target.touches(block);
            case Deferral.OfDeletion(ObjectAddress object) ->
                target.equals(Target.of(object.instance()));
            case Deferral.OfInstance(InstanceAddress instance) -> target.contains(instance);
            case Deferral.OfModule(ModulePath path) -> target.module().path().startsWith(path);
            case Deferral.OfOutput _ -> deferral.subject().toString().equals(target.toString());
            case Deferral.OfProvider _ -> false;
          };
      if (named) {
        return new DiagnosticException(summary, "It is deferred: " + deferral.reason() + ".");
      }
    }
    if (target.isAction()) {
      return new DiagnosticException(
          "The plan does not invoke " + target,
          "No change in the plan triggers an action with that address.");
    }
    if (plan.prior().objects().keySet().stream()
        .anyMatch(address -> target.contains(address.instance()))) {
      return new DiagnosticException(
          summary,
          "It is a data source that was read while planning, or an object that the plan leaves"
              + " out.");
    }
    return new DiagnosticException(
        summary,
        "Nothing in the plan has that address."
            + Suggestions.hint(
                target.toString(),
                plan.changes().stream()
                    .map(change -> change.address().instance().toString())
                    .toList()));
  }
}
