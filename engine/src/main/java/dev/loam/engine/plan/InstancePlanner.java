package dev.loam.engine.plan;

import dev.loam.config.graph.Node;
import dev.loam.config.tree.Lifecycle;
import dev.loam.engine.eval.Member;
import dev.loam.engine.eval.Subject;
import dev.loam.engine.move.Moves;
import dev.loam.engine.object.LiveObject;
import dev.loam.engine.object.Parts;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Importing;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.Reason;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.provider.RemoteObject;
import dev.loam.values.Value;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans one configured instance of a managed resource. */
final class InstancePlanner {
  private final Draft draft;
  private final Member member;
  private final Subject subject;
  private final Moves.@Nullable Placed placed;
  private final Refresher refresher;

  InstancePlanner(Draft draft, Member member, Moves.@Nullable Placed placed) {
    this.draft = draft;
    this.member = member;
    this.subject = member.subject();
    this.placed = placed;
    this.refresher = new Refresher(draft);
  }

  /** An import is carried out only if the state has no object for the instance. */
  void plan(@Nullable Importing importing) {
    Importing adopting = placed == null ? importing : null;
    LiveObject prior =
        placed != null
            ? refresher.refresh(subject, placed)
            : adopting != null
                ? Importer.adopt(draft, subject, adopting)
                : LiveObject.absent(subject.schema());
    if (draft.request.mode() == PlanMode.NORMAL) {
      change(prior, adopting);
    } else if (!prior.exists()) {
      draft.notePending(subject.address());
    } else {
      member.publish(prior.marked());
      if (draft.request.mode() == PlanMode.DESTROY
          && placed != null
          && draft.selection.includes(subject.address().instance())) {
        Deletions.plan(draft, subject, placed, prior, Reason.NONE);
      }
      subject.checkPreconditions(member.scope());
      subject.checkPostconditions(member.scope(), prior.marked());
    }
  }

  void change(LiveObject prior, @Nullable Importing importing) {
    subject.checkPreconditions(member.scope());
    Value config = subject.configuration(member.scope());
    subject.validate(config);
    boolean updatable = prior.exists() && !prior.tainted();
    Proposal proposal =
        Proposal.make(subject, updatable ? prior : LiveObject.absent(subject.schema()), config);
    Reason reason = prior.exists() ? reasonToReplace(prior, proposal) : Reason.NONE;
    LiveObject planned = proposal.planned();
    ConfigResource block = subject.address().resource().config();
    Action action;
    if (!prior.exists()) {
      action = Action.CREATE;
    } else if (reason != Reason.NONE) {
      action =
          draft.phase.graph().createsBeforeDestroying(block)
              ? Action.CREATE_THEN_DELETE
              : Action.DELETE_THEN_CREATE;
      RemoteObject fresh =
          new RemoteObject(
              subject.nothing(), planned.remote().privateData(), planned.remote().identity());
      planned =
          updatable
              ? Proposal.make(
                      subject, LiveObject.of(subject.schema(), fresh, List.of(), false), config)
                  .planned()
              : planned;
    } else {
      action =
          proposal.keeps(prior)
                  && Set.copyOf(Parts.sensitivePaths(prior.marked()))
                      .equals(Set.copyOf(Parts.sensitivePaths(planned.marked())))
              ? Action.NO_OP
              : Action.UPDATE;
    }
    if (action == Action.NO_OP) {
      // With nothing to apply, this is the only chance to record a new depends_on.
      draft.prior.computeIfPresent(
          subject.address(),
          (_, stored) ->
              stored.withOrdering(
                  draft.phase.graph().upstream(new Node.Block(block)),
                  stored.createBeforeDestroy()));
    }
    Value after = action == Action.NO_OP ? prior.marked() : planned.marked();
    draft.add(
        new ResourceChange(
            subject.address(),
            placed == null ? subject.address().instance() : placed.previous(),
            subject.providerAddress(),
            action,
            reason,
            prior.marked(),
            after,
            prior.remote().identity(),
            planned.remote().identity(),
            proposal.replacePaths(),
            planned.remote().privateData(),
            importing,
            placed == null || !prior.exists()
                ? List.of()
                : draft.moves.follow(placed.object().dependencies())));
    member.publish(after);
    Deletions.checkAllowed(subject, action);
    subject.checkPostconditions(member.scope(), after);
  }

  private Reason reasonToReplace(LiveObject prior, Proposal proposal) {
    boolean triggered = subject.lifecycle().replaceTriggeredBy().stream().anyMatch(this::fires);
    if (prior.tainted()) {
      return Reason.REPLACE_BECAUSE_TAINTED;
    }
    if (triggered) {
      return Reason.REPLACE_BY_TRIGGERS;
    }
    if (draft.toReplace.contains(subject.address().instance())) {
      return Reason.REPLACE_BY_REQUEST;
    }
    return proposal.replacePaths().isEmpty() ? Reason.NONE : Reason.REPLACE_BECAUSE_CANNOT_UPDATE;
  }

  private boolean fires(Lifecycle.Trigger trigger) {
    ResourceAddress resource =
        new ResourceAddress(subject.address().resource().module(), trigger.resource());
    if (trigger.key() == null && trigger.path().isRoot()) {
      return draft.isModified(resource);
    }
    InstanceKey key =
        trigger.key() == null
            ? InstanceKey.NONE
            : InstanceKey.of(draft.phase.evaluate(trigger.key(), member.scope()));
    ResourceChange change =
        key == null ? null : draft.changes.get(resource.instance(key).current());
    if (change == null) {
      if (key != null && !draft.selection.includes(resource.instance(key))) {
        return false;
      }
      throw new DiagnosticException(
          Diagnostic.error(
              "Unknown instance in replace_triggered_by",
              "There is no " + resource + (key == null ? " with that key" : key) + ".",
              trigger.range()));
    }
    if (change.action() != Action.UPDATE && !change.action().isReplace()) {
      return false;
    }
    return trigger.path().isRoot()
        || !Objects.equals(
            trigger.path().find(change.before().unmarkedDeep()),
            trigger.path().find(change.after().unmarkedDeep()));
  }
}
