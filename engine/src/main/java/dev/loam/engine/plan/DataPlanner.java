package dev.loam.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.loam.engine.eval.DataRead;
import dev.loam.engine.eval.Member;
import dev.loam.engine.eval.Subject;
import dev.loam.engine.object.LiveObject;
import dev.loam.engine.object.Parts;
import dev.loam.engine.object.ProposedState;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Bytes;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.Reason;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.state.StoredObject;
import dev.loam.values.Value;
import java.util.List;
import java.util.Set;

/** Reads one data source instance now, or puts the read off until apply. */
final class DataPlanner {
  private final Draft draft;
  private final Member member;
  private final Subject subject;

  DataPlanner(Draft draft, Member member) {
    this.draft = draft;
    this.member = member;
    this.subject = member.subject();
  }

  void plan(Set<ConfigResource> holdingBack) {
    subject.checkPreconditions(member.scope());
    Value config = subject.configuration(member.scope());
    ModuleInstance module = subject.address().resource().module();
    if (!config.isWhollyKnown()) {
      defer(config, Reason.READ_BECAUSE_CONFIG_UNKNOWN);
    } else if (holdingBack.stream().anyMatch(resource -> draft.isPending(resource, module))) {
      defer(config, Reason.READ_BECAUSE_DEPENDENCY_PENDING);
    } else if (requireNonNull(subject.block()).check() == null) {
      read(config);
    } else {
      readForCheck(config);
    }
    subject.checkPostconditions(member.scope(), member.value());
  }

  private void read(Value config) {
    DataRead read = new DataRead(subject, config);
    LiveObject result = read.run();
    draft.prior.put(subject.address(), read.store(result));
    member.publish(result.marked());
  }

  /** A check never stops a run, and looks again once the changes are made. */
  private void readForCheck(Value config) {
    try {
      read(config);
    } catch (DiagnosticException e) {
      subject.warnOnly(e);
      draft.prior.put(subject.address(), new DataRead(subject, config).unanswered());
      member.publish(unread(config));
    }
    if (draft.request.mode() == PlanMode.NORMAL) {
      addRead(member.value(), Reason.READ_BECAUSE_CHECK_NESTED);
    }
  }

  private void defer(Value config, Reason reason) {
    member.publish(unread(config));
    StoredObject stale = draft.prior.remove(subject.address());
    if (draft.request.mode() == PlanMode.NORMAL) {
      addRead(member.value(), reason);
      return;
    }

    if (draft.request.mode() == PlanMode.DESTROY && stale != null) {
      // A provider may be configured from it, and the last result is better than none.
      draft.prior.put(subject.address(), stale);
      member.recall(stale);
    }
  }

  private Value unread(Value config) {
    ObjectSchema schema = subject.schema().object();
    return schema.markSensitive(
        ProposedState.deferredRead(schema, config.unmarkedDeep()), Parts.sensitivePaths(config));
  }

  private void addRead(Value after, Reason reason) {
    draft.add(
        new ResourceChange(
            subject.address(),
            subject.address().instance(),
            subject.providerAddress(),
            Action.READ,
            reason,
            subject.nothing(),
            after,
            Value.NULL,
            Value.NULL,
            List.of(),
            Bytes.EMPTY,
            null,
            List.of()));
  }
}
