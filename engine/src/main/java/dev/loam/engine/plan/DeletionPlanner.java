package dev.loam.engine.plan;

import dev.loam.config.tree.Repetition;
import dev.loam.config.tree.Resource;
import dev.loam.engine.eval.Frames;
import dev.loam.engine.eval.Subject;
import dev.loam.engine.move.Moves;
import dev.loam.engine.object.LiveObject;
import dev.loam.model.Bytes;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Reason;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.provider.Provider;
import dev.loam.model.provider.RemoteObject;
import dev.loam.values.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plans the end of one stored object. */
record DeletionPlanner(Moves moves, Frames frames, PlannedChanges changes) {
  void delete(Rosters.Stray stray, LiveObject prior, Reason reason) {
    Subject subject = stray.subject();
    Value nothing = subject.nothing();
    Provider.Planned answer =
        subject.accept(
            subject
                .provider()
                .plan(subject.type(), prior.remote(), nothing, nothing, subject.meta()));
    if (!answer.object().value().isNull()) {
      throw subject.unusable(
          "Provider made an invalid plan", "is planned to exist after its deletion");
    }
    add(stray, Action.DELETE, reason, prior, answer.object());
  }

  void forget(Rosters.Stray stray, LiveObject prior) {
    add(stray, Action.FORGET, reason(stray), prior, null);
  }

  void alreadyGone(Rosters.Stray stray, LiveObject prior) {
    add(stray, Action.NO_OP, Reason.NONE, prior, null);
  }

  private void add(
      Rosters.Stray stray,
      Action action,
      Reason reason,
      LiveObject prior,
      @Nullable RemoteObject planned) {
    Subject subject = stray.subject();
    changes.add(
        new ResourceChange(
            subject.address(),
            stray.stored().previous(),
            subject.providerAddress(),
            action,
            reason,
            prior.marked(),
            subject.nothing(),
            prior.remote().identity(),
            planned == null ? Value.NULL : planned.identity(),
            List.of(),
            planned == null ? Bytes.EMPTY : planned.privateData(),
            null,
            moves.follow(stray.stored().object().dependencies())));
  }

  /** Why the configuration no longer has the object. */
  Reason reason(Rosters.Stray stray) {
    ObjectAddress address = stray.subject().address();
    if (!address.isCurrent()) {
      return Reason.NONE;
    }
    if (!(stray.subject().block() instanceof Resource block)) {
      return stray.stored().moved()
          ? Reason.DELETE_BECAUSE_NO_MOVE_TARGET
          : Reason.DELETE_BECAUSE_NO_RESOURCE_CONFIG;
    }
    if (frames.root().find(address.resource().module()) == null) {
      return Reason.DELETE_BECAUSE_NO_MODULE;
    }
    InstanceKey key = address.instance().key();
    return switch (block.repetition()) {
      case Repetition.Count _ when key instanceof InstanceKey.Index ->
          Reason.DELETE_BECAUSE_COUNT_INDEX;
      case Repetition.ForEach _ when key instanceof InstanceKey.Name ->
          Reason.DELETE_BECAUSE_EACH_KEY;
      case Repetition.Enabled _ when key.equals(InstanceKey.NONE) ->
          Reason.DELETE_BECAUSE_ENABLED_FALSE;
      default -> Reason.DELETE_BECAUSE_WRONG_REPETITION;
    };
  }
}
