package dev.loam.engine.explain;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Lifecycle;
import dev.loam.config.tree.Repetition;
import dev.loam.config.tree.Resource;
import dev.loam.engine.object.Parts;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.explain.Explanation.Kind;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.Reason;
import dev.loam.model.plan.ResourceChange;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says why an object gets its action. */
record ActionCauses(PlanIndex index, ReferenceGraph graph, ArgumentCauses arguments) {
  Answer explain(ResourceChange change) {
    Range range = index.block(change) instanceof Resource block ? block.range() : null;
    ObjectAddress address = change.address();
    return switch (change.action()) {
      case CREATE -> creation(change).after(address + " will be created", range);
      case UPDATE -> update(change).after(address + " will be updated in place", range);
      case DELETE_THEN_CREATE, CREATE_THEN_DELETE ->
          replacement(change, requireNonNull(index.block(change)));
      case DELETE -> deletion(change).after(address + " will be destroyed", range);
      case READ ->
          read(change, requireNonNull(index.block(change)))
              .after(address + " is not read until apply", range);
      case FORGET ->
          Answer.root(Kind.EDIT, "a removed block with destroy = false", null)
              .after(address + " will be forgotten, and go on existing", range);
      case NO_OP ->
          change.importing() != null
              ? Answer.root(Kind.EDIT, "an import block", null)
                  .after(address + " will be imported", range)
              : change.moved()
                  ? Answer.root(Kind.EDIT, "a moved block, or count added or removed", null)
                      .after(address + " has moved from " + change.previousAddress(), range)
                  : Answer.root(Kind.NONE, "none", null).after(address + " does not change", range);
    };
  }

  private Answer replacement(ResourceChange change, Resource block) {
    String replaced = change.address() + " is replaced, because ";
    return switch (change.reason()) {
      case REPLACE_BY_REQUEST ->
          Answer.root(Kind.FLAG, "-replace=" + change.address(), null)
              .after(replaced + "that was asked for", block.range());
      case REPLACE_BECAUSE_TAINTED ->
          Answer.root(
                  Kind.STATE,
                  "a taint on " + change.address() + ", from a failed create or \"loam taint\"",
                  null)
              .after(replaced + "it is tainted", block.range());
      case REPLACE_BY_TRIGGERS ->
          trigger(change, block).after(replaced + "of its replace_triggered_by", block.range());
      default ->
          arguments
              .explain(change, arguments.likeliest(change, change.replacePaths()))
              .after(
                  replaced
                      + change.replacePaths().stream()
                          .map(Parts::spell)
                          .distinct()
                          .collect(Collectors.joining(" and "))
                      + " cannot change in place",
                  block.range());
    };
  }

  private Answer trigger(ResourceChange change, Resource block) {
    for (Lifecycle.Trigger trigger : block.lifecycle().replaceTriggeredBy()) {
      ResourceAddress resource =
          new ResourceAddress(change.address().resource().module(), trigger.resource());
      Collection<InstanceKey> keys =
          trigger.key() == null
              ? index.stirring(resource)
              : List.of(
                  Evaluator.attempt(trigger.key(), Scope.CONSTANT) instanceof Value literal
                          && InstanceKey.of(literal) instanceof InstanceKey key
                      ? key
                      : change.address().instance().key());
      for (InstanceKey key : keys) {
        if (index.change(resource.instance(key)) instanceof ResourceChange other
            && (other.action() == Action.UPDATE || other.action().isReplace())
            && (trigger.path().isRoot() || Changes.differs(other, trigger.path()))) {
          return Answer.ask(other, trigger.path().isRoot() ? null : trigger.path())
              .after(
                  "It names " + Changes.name(other, trigger.path()) + ", which changes",
                  trigger.range());
        }
      }
    }
    return Answer.root(Kind.EDIT, "a change in what replace_triggered_by names", block.range());
  }

  private Answer update(ResourceChange change) {
    List<ValuePath> changed = Changes.attributes(change);
    return changed.isEmpty()
        ? Answer.root(Kind.EDIT, "a change in which of its values are sensitive", null)
        : arguments.explain(change, arguments.likeliest(change, changed));
  }

  private Answer creation(ResourceChange change) {
    if (index.drift(change.address().instance()) instanceof ResourceChange drift) {
      return Answer.drifted(index, drift);
    }
    ConfigResource address = change.address().resource().config();
    if (index.hasObjects(address)
        && repetition(change, true, " now gives its key") instanceof Answer answer) {
      return answer;
    }
    return Answer.root(
        Kind.EDIT,
        address + " is in the configuration, and not yet in the state",
        index.block(change) instanceof Resource block ? block.range() : null);
  }

  private Answer deletion(ResourceChange change) {
    if (index.plan.mode() == PlanMode.DESTROY) {
      return Answer.root(Kind.FLAG, "-destroy, or the destroy command", null);
    }
    if (!change.address().isCurrent()) {
      return Answer.root(
          Kind.STATE, "an earlier replacement that did not get to destroy the old object", null);
    }
    ConfigResource address = change.address().resource().config();
    Resource block = index.block(change);
    if (block == null) {
      return Answer.root(
          Kind.EDIT,
          "the removal of "
              + (index.configuration.modules().containsKey(address.module())
                  ? address
                  : address.module())
              + " from the configuration",
          null);
    }
    Answer answer =
        change.reason() == Reason.DELETE_BECAUSE_WRONG_REPETITION
            ? null
            : repetition(
                change,
                change.reason() != Reason.DELETE_BECAUSE_NO_MODULE,
                " no longer gives its key");
    return answer != null
        ? answer
        : Answer.root(
            Kind.EDIT,
            "count or for_each added to or removed from " + address + " or its module",
            block.range());
  }

  /** Traces the nearest count or for_each that decides whether the instance exists. */
  private @Nullable Answer repetition(ResourceChange change, boolean own, String effect) {
    ModuleInstance module = change.address().resource().module();
    Object owner = change.address().resource().config();
    Repetition repetition =
        own && index.block(change) instanceof Resource block
            ? block.repetition()
            : new Repetition.Single();
    Value key = change.address().instance().key().value();
    for (; repetition instanceof Repetition.Single && !module.isRoot(); module = module.parent()) {
      owner = module.path();
      key = module.steps().getLast().key().value();
      repetition = index.configuration.call(module.path()).repetition();
    }
    if (repetition instanceof Repetition.Single) {
      return null;
    }
    Expression expression = repetition.expressions().getFirst();
    String name = (repetition instanceof Repetition.Count ? "count" : "for_each") + " of " + owner;
    Lead lead =
        Lead.start(
            module,
            InstanceKey.NONE,
            new Repetition.Single(),
            index.readings.references(expression),
            expression.range());
    Value added =
        change.action() == Action.CREATE && repetition instanceof Repetition.ForEach ? key : null;
    return new Tracer(index, null, added, false)
        .trace(lead, name)
        .after("The " + name + effect, expression.range());
  }

  private Answer read(ResourceChange change, Resource block) {
    if (index.others.ofLink(change.address().instance()) instanceof OtherRoots.Upstream upstream
        && Crossing.followAny(upstream, upstream.explainer().outputs(), true, block.range())
            instanceof Answer answer) {
      return answer;
    }
    if (change.reason() == Reason.READ_BECAUSE_CONFIG_UNKNOWN) {
      for (ValuePath path : Changes.attributes(change)) {
        if (Changes.isUnknown(change, path) && arguments.lead(change, path) instanceof Lead lead) {
          return new Tracer(index, null, null, true)
              .trace(lead, Parts.spell(path) + " of " + change.address().resource().config())
              .after(Changes.name(change, path) + " is not known until apply", lead.range());
        }
      }
    }
    if (change.reason() == Reason.READ_BECAUSE_CHECK_NESTED) {
      return Answer.root(
          Kind.EDIT,
          "its place in a check block, which looks again after every apply",
          block.range());
    }
    return new Waits(index, graph, change).explain() instanceof Answer answer
        ? answer
        : Answer.root(Kind.EDIT, "pending changes in what it depends on", block.range());
  }
}
