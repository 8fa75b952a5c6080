package dev.loam.engine.plan;

import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Dialect;
import dev.loam.engine.eval.Member;
import dev.loam.engine.eval.Subject;
import dev.loam.engine.move.Moves;
import dev.loam.engine.object.LiveObject;
import dev.loam.engine.object.Parts;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Importing;
import dev.loam.model.plan.Reason;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.provider.RemoteObject;
import dev.loam.values.Value;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Plans the change of one configured instance of a managed resource, given the object as it is.
 *
 * @param creatingFirst the blocks that {@code create_before_destroy} has spread to
 * @param toReplace the instances that {@code -replace} names
 */
record InstancePlanner(
    Dialect dialect,
    PriorState priorState,
    ReferenceGraph graph,
    Set<Node> creatingFirst,
    Set<InstanceAddress> toReplace,
    Triggers triggers,
    PlannedChanges changes) {

  /** Publishes the planned value. The postconditions are the caller's to check. */
  ResourceChange plan(
      Member member,
      Moves.@Nullable Placed placed,
      LiveObject found,
      @Nullable Importing importing) {
    Subject subject = member.subject();
    boolean triggered = triggers.fire(member);
    member.checkPreconditions();
    Value config = member.configuration();
    subject.validate(config);
    triggers.warnOfIdleEntries(member, config);
    LiveObject prior =
        importing != null && dialect == Dialect.OPENTOFU
            ? markedLike(config, subject, found)
            : found;
    boolean updatable = prior.exists() && !prior.tainted();
    Proposal proposal =
        Proposal.make(subject, updatable ? prior : LiveObject.absent(subject.schema()), config);
    // As in Terraform, a trigger is given as the reason even for a new or a tainted object.
    Reason reason =
        triggered
            ? Reason.REPLACE_BY_TRIGGERS
            : prior.exists() ? reasonToReplace(subject, prior, proposal) : Reason.NONE;
    LiveObject planned = proposal.planned();
    Node block = new Node.Block(subject.address().resource().config());
    Action action;
    if (!prior.exists()) {
      action = Action.CREATE;
    } else if (reason != Reason.NONE) {
      action =
          creatingFirst.contains(block) ? Action.CREATE_THEN_DELETE : Action.DELETE_THEN_CREATE;
      planned = updatable ? successor(subject, planned, config) : planned;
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
      priorState.objects.computeIfPresent(
          subject.address(),
          (_, stored) ->
              stored.dependencies().equals(graph.upstream(block))
                  ? stored
                  : stored.withOrdering(graph.upstream(block), creatingFirst.contains(block)));
    }
    ResourceChange change =
        new ResourceChange(
            subject.address(),
            placed == null ? subject.address().instance() : placed.previous(),
            subject.providerAddress(),
            action,
            reason,
            prior.marked(),
            action == Action.NO_OP ? prior.marked() : planned.marked(),
            prior.remote().identity(),
            planned.remote().identity(),
            proposal.replacePaths(),
            planned.remote().privateData(),
            importing,
            placed == null || !prior.exists()
                ? List.of()
                : priorState.moves.follow(placed.object().dependencies()));
    changes.add(change);
    member.publish(change.after());
    return change;
  }

  /** OpenTofu takes an imported object to be sensitive wherever its configuration is. */
  private LiveObject markedLike(Value config, Subject subject, LiveObject imported) {
    LiveObject marked =
        LiveObject.of(subject.schema(), imported.remote(), Parts.sensitivePaths(config), false);
    priorState.objects.put(
        subject.address(),
        marked.store(subject.schema(), subject.providerAddress(), List.of(), false));
    return marked;
  }

  /** A replacement is planned again, as a create that has the first plan's private data. */
  private static LiveObject successor(Subject subject, LiveObject first, Value config) {
    RemoteObject fresh =
        new RemoteObject(
            subject.nothing(), first.remote().privateData(), first.remote().identity());
    return Proposal.make(subject, LiveObject.of(subject.schema(), fresh, List.of(), false), config)
        .planned();
  }

  private Reason reasonToReplace(Subject subject, LiveObject prior, Proposal proposal) {
    if (prior.tainted()) {
      return Reason.REPLACE_BECAUSE_TAINTED;
    }

    if (toReplace.contains(subject.address().instance())) {
      return Reason.REPLACE_BY_REQUEST;
    }
    return proposal.replacePaths().isEmpty() ? Reason.NONE : Reason.REPLACE_BECAUSE_CANNOT_UPDATE;
  }
}
