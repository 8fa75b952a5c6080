package dev.loam.engine.explain;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Lifecycle;
import dev.loam.config.tree.Resource;
import dev.loam.engine.object.Parts;
import dev.loam.engine.sketch.Sketch;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.explain.Explanation.Kind;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Reason;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.state.StoredObject;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says why an object gets its action. */
record ActionCauses(PlanIndex index, ReferenceGraph graph, Tracers tracers) {
  List<Answer> explain(Question question) {
    ResourceChange change = question.change();
    if (question.path() instanceof ValuePath path
        && (change.action() == Action.UPDATE || change.action().isReplace())) {
      // What the configuration does not set changes because of the object's action.
      ArgumentCauses arguments = arguments(change);
      if (arguments.isWritten(path) && Changes.differs(change, path)) {
        List<Answer> answers = arguments.explain(List.of(path));
        if (!change.action().isReplace() || !answers.stream().allMatch(ActionCauses::isDoubt)) {
          return answers;
        }
      }
    }
    return explain(change);
  }

  private static boolean isDoubt(Answer answer) {
    return answer instanceof Answer.Final end && end.root().kind() == Kind.UNKNOWN;
  }

  private ArgumentCauses arguments(ResourceChange change) {
    return new ArgumentCauses(tracers.of(change), change);
  }

  private List<Answer> explain(ResourceChange change) {
    Range range = index.place(change.address().instance());
    ObjectAddress address = change.address();
    return switch (change.action()) {
      case CREATE ->
          after(
              new ExistenceCauses(index, tracers).creation(change),
              address + " will be created",
              range);
      case UPDATE -> after(update(change), address + " will be updated in place", range);
      case DELETE_THEN_CREATE, CREATE_THEN_DELETE ->
          replacement(change, requireNonNull(index.block(change)));
      case DELETE ->
          after(
              new ExistenceCauses(index, tracers).deletion(change),
              address + " will be destroyed",
              range);
      case READ ->
          after(
              read(change, requireNonNull(index.block(change))),
              address + " is not read until apply",
              range);
      case FORGET ->
          List.of(
              Answer.root(Kind.EDIT, "a removed block with destroy = false", null)
                  .after(address + " will be forgotten, and go on existing", range));
      case NO_OP ->
          List.of(
              change.importing() != null
                  ? Answer.root(Kind.EDIT, "an import block", null)
                      .after(address + " will be imported", range)
                  : change.moved()
                      ? Answer.root(Kind.EDIT, "a moved block, or count added or removed", null)
                          .after(address + " has moved from " + change.previousAddress(), range)
                      : Answer.root(Kind.NONE, "none", null)
                          .after(address + " does not change", range));
    };
  }

  private static List<Answer> after(List<Answer> answers, String text, @Nullable Range range) {
    return answers.stream().map(answer -> answer.after(text, range)).toList();
  }

  /** The plan gives only one reason, where an argument may force the replacement as well. */
  private List<Answer> replacement(ResourceChange change, Resource block) {
    String replaced = change.address() + " is replaced, because ";
    List<Answer> answers = new ArrayList<>();
    if (change.reason() == Reason.REPLACE_BY_REQUEST) {
      answers.add(
          Answer.root(Kind.FLAG, "-replace=" + change.address(), null)
              .after(replaced + "that was asked for", block.range()));
    }
    if (change.reason() == Reason.REPLACE_BY_TRIGGERS) {
      answers.addAll(
          after(triggers(change, block), replaced + "of its replace_triggered_by", block.range()));
    }
    if (change.reason() == Reason.REPLACE_BECAUSE_TAINTED
        || (index.plan.prior().objects().get(change.address()) instanceof StoredObject object
            && object.tainted())) {
      answers.add(
          Answer.root(
                  Kind.STATE,
                  "a taint on " + change.address() + ", from a failed create or \"loam taint\"",
                  null)
              .after(replaced + "it is tainted", block.range()));
    } else if (!change.replacePaths().isEmpty()) {
      answers.addAll(
          after(
              arguments(change).explain(change.replacePaths()),
              replaced
                  + change.replacePaths().stream()
                      .map(Parts::spell)
                      .distinct()
                      .collect(Collectors.joining(" and "))
                  + " cannot change in place",
              block.range()));
    }
    return answers.isEmpty() ? new Leads().settled(block.range()) : answers;
  }

  private List<Answer> triggers(ResourceChange change, Resource block) {
    Leads leads = new Leads();
    InstanceAddress address = change.address().instance();
    for (Lifecycle.Trigger trigger : block.lifecycle().replaceTriggeredBy()) {
      ResourceAddress resource = new ResourceAddress(address.module(), trigger.resource());
      Collection<InstanceKey> keys =
          trigger.key() == null
              ? index.keys(resource)
              : List.of(
                  Evaluator.attempt(trigger.key(), Scope.CONSTANT) instanceof Value literal
                          && InstanceKey.of(literal) instanceof InstanceKey key
                      ? key
                      : address.key());
      for (InstanceKey key : keys) {
        if (index.change(resource.instance(key)) instanceof ResourceChange other
            && (other.action() == Action.UPDATE || other.action().isReplace())
            && (trigger.path().isRoot() || Changes.differs(other, trigger.path()))) {
          leads.add(
              Answer.ask(other, trigger.path().isRoot() ? null : trigger.path())
                  .after(
                      "It names " + Changes.name(other, trigger.path()) + ", which changes",
                      trigger.range()));
        }
      }
    }
    return leads.settled(block.range());
  }

  private List<Answer> update(ResourceChange change) {
    List<ValuePath> changed = Changes.attributes(change);
    return changed.isEmpty()
        ? List.of(Answer.root(Kind.EDIT, "a change in which of its values are sensitive", null))
        : arguments(change).explain(changed);
  }

  private List<Answer> read(ResourceChange change, Resource block) {
    InstanceAddress address = change.address().instance();
    if (change.reason() == Reason.READ_BECAUSE_CHECK_NESTED) {
      return List.of(
          Answer.root(
              Kind.EDIT,
              "its place in a check block, which looks again after every apply",
              block.range()));
    }
    Leads leads = new Leads();
    if (index.others.ofLink(address) instanceof OtherRoots.Upstream upstream) {
      upstream.explainer().outputs().stream()
          .map(output -> Demand.WHOLE.under(List.of(output)))
          .filter(demand -> demand.under(List.of("outputs")).isUnknown(change.after()))
          .forEach(demand -> Crossing.follow(upstream, demand, block.range()).forEach(leads::add));
    }
    if (change.reason() == Reason.READ_BECAUSE_CONFIG_UNKNOWN
        && index.planned.module(address.module()) instanceof Sketch module) {
      // No past is needed to tell what is unknown, and nothing that is known puts a read off.
      Tracer tracer = tracers.since(index.pasts.unknown());
      Expression text = index.texts.of(block);
      for (String name : requireNonNull(index.texts.trees().items(text)).keySet()) {
        Demand demand = Demand.WHOLE.under(List.of(name));
        if (demand.isUnknown(change.after())) {
          Leads found =
              tracer
                  .trace(
                      tracer.objects.site(module, block, address.key(), NameTracer.edit(name)),
                      text,
                      "",
                      demand)
                  .onlySure();
          found.drop(answer ->
              answer instanceof Answer.Further(var _, Question next)
                  && !Changes.isUnknown(
                      next.change(), requireNonNullElse(next.path(), ValuePath.ROOT)));
          leads.addAll(
              found.after(
                  address + "." + name + " is not known until apply",
                  tracer.names.place(text, demand)));
        }
      }
    }
    if (!leads.isSure()) {
      new Waits(index, graph, change).explain().forEach(leads::add);
    }
    if (!leads.isSure()) {
      leads.add(
          Answer.possible(
              Kind.UNKNOWN, "pending changes in a root that this one comes after", block.range()));
    }
    return leads.settled(block.range());
  }
}
