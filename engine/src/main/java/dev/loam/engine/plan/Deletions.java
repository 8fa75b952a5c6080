package dev.loam.engine.plan;

import dev.loam.config.tree.Repetition;
import dev.loam.engine.eval.PreventDestroy;
import dev.loam.engine.eval.Subject;
import dev.loam.engine.move.Moves;
import dev.loam.engine.object.LiveObject;
import dev.loam.model.Bytes;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.Reason;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.provider.Provider;
import dev.loam.model.provider.RemoteObject;
import dev.loam.values.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Plans the end of objects: those whose block, key or module is gone, deposed ones, and all of them
 * in a destroy.
 */
final class Deletions {
  private Deletions() {}

  /** Deals with a stored object that no configured instance claims. */
  static void planUnclaimed(Draft draft, Subject subject, Moves.Placed placed, boolean forget) {
    Refresher refresher = new Refresher(draft);
    PlanMode mode = draft.request.mode();
    if (forget && mode == PlanMode.NORMAL) {
      LiveObject prior = refresher.upgrade(subject, placed);
      refresher.keep(subject, prior, placed.object());
      draft.add(
          change(
              draft, subject, placed, Action.FORGET, reason(draft, subject, placed), prior, null));
      return;
    }
    LiveObject prior = refresher.refresh(subject, placed);
    if (mode == PlanMode.NORMAL
        || (mode == PlanMode.DESTROY
            && prior.exists()
            && draft.selection.includes(subject.address().instance()))) {
      plan(draft, subject, placed, prior, reason(draft, subject, placed));
    }
  }

  static void plan(
      Draft draft, Subject subject, Moves.Placed placed, LiveObject prior, Reason reason) {
    if (!prior.exists()) {
      draft.add(change(draft, subject, placed, Action.NO_OP, reason, prior, null));
      return;
    }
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
    draft.add(change(draft, subject, placed, Action.DELETE, reason, prior, answer.object()));
    checkAllowed(subject, Action.DELETE);
  }

  static void checkAllowed(Subject subject, Action action) {
    if (action.deletes() && subject.address().isCurrent() && PreventDestroy.covers(subject)) {
      throw subject.failure(
          "prevent_destroy forbids this plan",
          "The plan would %s %s, whose prevent_destroy is true. Undo the change that causes this, or lift the setting."
              .formatted(action.isReplace() ? "replace" : "destroy", subject.address()));
    }
  }

  private static ResourceChange change(
      Draft draft,
      Subject subject,
      Moves.Placed placed,
      Action action,
      Reason reason,
      LiveObject prior,
      @Nullable RemoteObject planned) {
    // Terraform's destroy starts from a refreshed state, in which the moves are over.
    boolean settled = draft.request.mode() == PlanMode.DESTROY && draft.request.refresh();
    return new ResourceChange(
        subject.address(),
        settled ? subject.address().instance() : placed.previous(),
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
        draft.moves.follow(placed.object().dependencies()));
  }

  private static Reason reason(Draft draft, Subject subject, Moves.Placed placed) {
    if (!subject.address().isCurrent() || draft.request.mode() == PlanMode.DESTROY) {
      return Reason.NONE;
    }
    if (subject.block() == null) {
      return placed.moved()
          ? Reason.DELETE_BECAUSE_NO_MOVE_TARGET
          : Reason.DELETE_BECAUSE_NO_RESOURCE_CONFIG;
    }
    if (draft.phase.root().find(subject.address().resource().module()) == null) {
      return Reason.DELETE_BECAUSE_NO_MODULE;
    }
    InstanceKey key = subject.address().instance().key();
    return switch (subject.block().repetition()) {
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
