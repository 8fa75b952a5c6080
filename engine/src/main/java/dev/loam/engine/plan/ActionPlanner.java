package dev.loam.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.loam.config.tree.ActionTrigger;
import dev.loam.config.tree.Configuration;
import dev.loam.engine.eval.ActionArguments;
import dev.loam.engine.eval.BlockExpander;
import dev.loam.engine.eval.Expansion;
import dev.loam.engine.eval.Frame;
import dev.loam.engine.eval.Member;
import dev.loam.engine.eval.ModuleScope;
import dev.loam.engine.eval.StrictEvaluator;
import dev.loam.engine.eval.Subject;
import dev.loam.engine.object.Parts;
import dev.loam.engine.task.Postponed;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.address.Target;
import dev.loam.model.plan.Deferral;
import dev.loam.model.plan.Invocation;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.provider.DeferredException;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.ValuePath;
import dev.loam.values.convert.Conversions;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out the instances of actions, and which of them a plan's changes trigger. */
final class ActionPlanner {
  private record Configured(Subject subject, Value config) {}

  private final Configuration configuration;

  private final BlockExpander members;
  private final StrictEvaluator evaluation;
  private final boolean postponing;
  private final Map<InstanceAddress, Configured> actions = new ConcurrentHashMap<>();
  private final Queue<Invocation> planned = new ConcurrentLinkedQueue<>();

  ActionPlanner(
      Configuration configuration,
      BlockExpander members,
      StrictEvaluator evaluation,
      boolean postponing) {
    this.configuration = configuration;

    this.members = members;
    this.evaluation = evaluation;
    this.postponing = postponing;
  }

  List<Invocation> sorted() {
    return planned.stream().sorted(Invocation.ORDER).toList();
  }

  /**
   * Has the provider look at each instance of an action block, whether or not anything triggers it.
   */
  List<InstanceStep> declare(ConfigResource address) {
    return instances(address)
        .map(member -> new InstanceStep(member.subject(), () -> configure(member)))
        .toList();
  }

  /** For {@code -invoke}. Nothing will change first, so every argument must be known now. */
  List<InstanceStep> invoke(ConfigResource address, Target wanted) {
    return instances(address)
        .filter(member -> wanted.contains(member.address().instance()))
        .map(member ->
            new InstanceStep(
                member.subject(),
                () -> {
                  Configured action = configure(member);
                  if (Parts.firstUnknown(action.config()) instanceof ValuePath unknown) {
                    throw member
                        .subject()
                        .failure(
                            "Argument is not known",
                            Parts.spell(unknown)
                                + " depends on something that has not been applied. Apply first,"
                                + " and then invoke the action.");
                  }
                  plan(action, null, null);
                }))
        .toList();
  }

  private Stream<Member> instances(ConfigResource address) {
    return members
        .expand(address.module(), requireNonNull(configuration.resource(address)))
        .stream();
  }

  private Configured configure(Member member) {
    Configured action = new Configured(member.subject(), member.configuration());
    member.subject().validate(action.config());
    actions.put(member.address().instance(), action);
    return action;
  }

  /** Plans the actions of a resource's instances in one module instance. */
  void trigger(ConfigResource address, Frame frame, PlannedChanges changes) {
    List<ActionTrigger> triggers =
        requireNonNull(configuration.resource(address)).lifecycle().actionTriggers();
    Expansion expansion = requireNonNull(frame.resource(address.name())).expansion();
    for (InstanceKey key : expansion.keys()) {
      InstanceAddress instance = new ResourceAddress(frame.address(), address.name()).instance(key);
      if (changes.get(instance.current()) instanceof ResourceChange change) {
        for (int block = 0; block < triggers.size(); block++) {
          trigger(triggers.get(block), block, change, frame.scope(key, expansion.eachValue(key)));
        }
      }
    }
  }

  private void trigger(ActionTrigger trigger, int block, ResourceChange change, ModuleScope scope) {
    List<Configured> named = trigger.actions().stream().map(entry -> find(entry, scope)).toList();
    List<Invocation.Moment> moments =
        trigger.events().stream().filter(moment -> moment.comesWith(change.action())).toList();
    if (moments.isEmpty() || !holds(trigger, scope)) {
      return;
    }
    for (Invocation.Moment moment : moments) {
      for (int position = 0; position < named.size(); position++) {
        plan(
            named.get(position),
            new Invocation.Trigger(change.address().instance(), moment, block, position),
            trigger.actions().get(position).range());
      }
    }
  }

  private Configured find(ActionTrigger.Entry entry, ModuleScope scope) {
    ResourceAddress action = new ResourceAddress(scope.frame().address(), entry.action());
    InstanceKey key =
        entry.key() == null
            ? InstanceKey.NONE
            : InstanceKey.of(evaluation.evaluate(entry.key(), scope));
    if (key != null && actions.get(action.instance(key)) instanceof Configured found) {
      return found;
    }
    throw new DiagnosticException(
        Diagnostic.error(
            "No such action instance",
            entry.key() == null
                ? action + " has count or for_each, so name one instance with its key."
                : "There is no " + action + (key == null ? " with that key" : key) + ".",
            entry.range()));
  }

  /** As in Terraform, a null condition is false. */
  private boolean holds(ActionTrigger trigger, ModuleScope scope) {
    if (!(trigger.condition() instanceof Expression condition)) {
      return true;
    }
    if (trigger.mayComeBefore()
        && Expressions.references(condition).stream()
            .map(Traversal::root)
            .anyMatch(List.of("count", "each")::contains)) {
      throw invalid(
          condition,
          scope,
          "It cannot use count or each in a trigger that has a before_create or before_update"
              + " event.");
    }
    Value value = evaluation.evaluate(condition, scope);
    if (value.containsMarks()) {
      throw invalid(
          condition, scope, "It is sensitive or ephemeral, and the plan would give it away.");
    }
    if (!value.isKnown()) {
      if (postponing) {
        throw new Postponed(
            Deferral.Cause.RESOURCE_CONFIG_UNKNOWN,
            "the condition of its action_trigger is not known yet (" + condition.range() + ")");
      }
      throw invalid(
          condition,
          scope,
          "It is not known until apply, so the plan cannot say whether the actions run. Derive it"
              + " from known values, or run \"loam apply -converge\".");
    }
    try {
      return !value.isNull() && Conversions.convert(value, Type.BOOL).asBoolean();
    } catch (ValueException e) {
      throw invalid(condition, scope, "It must be true or false: " + e.getMessage() + ".");
    }
  }

  private static DiagnosticException invalid(
      Expression condition, ModuleScope scope, String detail) {
    return new DiagnosticException(
        Diagnostic.error("Invalid condition", detail, condition.range())
            .withFacts(Evaluator.facts(condition, scope)));
  }

  private void plan(
      Configured action, Invocation.@Nullable Trigger trigger, @Nullable Range entry) {
    Subject subject = action.subject();
    try {
      subject.accept(
          ActionArguments.place(
              subject.provider().planAction(subject.type(), action.config().unmarkedDeep()),
              subject,
              entry));
    } catch (DeferredException e) {
      throw new Postponed(
          e.why(),
          "it triggers " + subject.address() + ", and " + DeferredException.reason(e.why()));
    } catch (DiagnosticException e) {
      throw new DiagnosticException(ActionArguments.place(e.diagnostics(), subject, entry));
    }
    planned.add(
        new Invocation(
            subject.address().instance(),
            subject.providerAddress(),
            ActionArguments.planned(subject, action.config()),
            trigger));
  }
}
