package dev.loam.engine.apply;

import static java.util.Objects.requireNonNull;

import dev.loam.config.tree.Configuration;
import dev.loam.engine.eval.ActionArguments;
import dev.loam.engine.eval.BlockExpander;
import dev.loam.engine.eval.Frame;
import dev.loam.engine.eval.Member;
import dev.loam.engine.eval.Services;
import dev.loam.engine.eval.Subject;
import dev.loam.engine.object.Consistency;
import dev.loam.engine.object.Parts;
import dev.loam.engine.object.Violation;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Range;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.event.ApplyAccount;
import dev.loam.model.event.Event;
import dev.loam.model.event.Listener;
import dev.loam.model.plan.Invocation;
import dev.loam.model.provider.NoAnswerException;
import dev.loam.model.provider.Provider;
import dev.loam.model.run.Cancellation;
import dev.loam.model.state.Intent;
import dev.loam.values.Value;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Runs an apply's actions, and knows how far each got. */
final class Invoker {
  /** The actions that fall due together: on one side of one change, or those of {@code -invoke}. */
  private record Batch(@Nullable InstanceAddress resource, boolean before) {
    static Batch of(Invocation invocation) {
      return invocation.trigger() instanceof Invocation.Trigger trigger
          ? new Batch(trigger.resource(), trigger.moment().isBefore())
          : new Batch(null, true);
    }
  }

  private final Ledger ledger;
  private final Map<Batch, List<Invocation>> unrecorded = new ConcurrentHashMap<>();
  private final Configuration configuration;
  private final BlockExpander expander;
  private final Listener listener;
  private final Cancellation cancellation;
  private final Map<InstanceAddress, Member> members = new ConcurrentHashMap<>();
  private final Map<Object, ApplyAccount.Fate> fates = new ConcurrentHashMap<>();

  Invoker(
      Configuration configuration,
      BlockExpander expander,
      Services services,
      Ledger ledger,
      List<Invocation> planned) {
    this.ledger = ledger;
    planned.forEach(invocation ->
        unrecorded.computeIfAbsent(Batch.of(invocation), _ -> new ArrayList<>()).add(invocation));
    this.configuration = configuration;
    this.expander = expander;
    listener = services.listener();
    cancellation = services.cancellation();
  }

  void expand(ConfigResource address, List<Frame> within) {
    expander
        .expand(within, requireNonNull(configuration.resource(address)))
        .forEach(member -> members.put(member.address().instance(), member));
  }

  /**
   * Once a change has been made, no plan shows its actions again. So they are on record before it.
   */
  void beforeChange(InstanceAddress resource) {
    owe(new Batch(resource, false));
  }

  private void owe(Batch batch) {
    if (unrecorded.get(batch) instanceof List<Invocation> due) {
      synchronized (due) {
        if (unrecorded.containsKey(batch)) {
          ledger.owe(due.stream().map(each -> each.intent(Instant.now())).toList());
          unrecorded.remove(batch);
        }
      }
    }
  }

  /** Takes those off the record that the next plan will have again. */
  void conclude(ApplyAccount account) {
    for (Invocation invocation : account.actions(ApplyAccount.Fate.NOT_STARTED)) {
      if (!(invocation.trigger() instanceof Invocation.Trigger trigger
          && !trigger.moment().isBefore()
          && ledger.isUnsettled(trigger.resource().current()))) {
        ledger.settle(invocation.intent(Instant.now()), false);
      }
    }
  }

  /** Null unless the provider may have been asked. */
  ApplyAccount.@Nullable Fate fate(Invocation invocation) {
    return fates.get(invocation.key());
  }

  void invoke(Invocation invocation) {
    Member member = members.get(invocation.action());
    if (member == null) {
      throw BlockValues.differentInstances(invocation.action().current());
    }
    Subject subject = member.subject();
    subject.explaining(() -> {
      Value config = arguments(member, invocation);
      Provider provider = subject.provider();
      Intent intent = invocation.intent(Instant.now());
      owe(Batch.of(invocation));
      ledger.invoke(intent);
      listener.on(new Event.ActionStarted(invocation));
      List<Diagnostic> found = call(provider, invocation, config);
      switch (fate(invocation)) {
        case null -> ledger.owe(List.of(intent));
        case UNANSWERED -> {}
        default -> ledger.settle(intent, true);
      }
      listener.on(
          new Event.ActionEnded(
              invocation,
              found.stream()
                  .filter(Diagnostic::isError)
                  .map(error ->
                      error.detail().isEmpty()
                          ? error.summary()
                          : error.summary() + ": " + error.detail())
                  .findFirst()
                  .orElse(null)));
      subject.accept(ActionArguments.place(found, subject, entry(invocation.trigger())));
    });
  }

  private static Value arguments(Member member, Invocation invocation) {
    Subject subject = member.subject();
    Value config = member.knownConfiguration();
    List<Violation> violations =
        Consistency.check(invocation.config(), ActionArguments.planned(subject, config));
    if (!violations.isEmpty()) {
      throw subject.failure(
          "Action changed since the plan",
          Parts.spell(violations.getFirst().path())
              + " is not what was planned, so the action was not started.");
    }
    if (!config.unmarkedDeep().equals(invocation.config().unmarkedDeep())) {
      subject.validate(config);
    }
    return config.unmarkedDeep();
  }

  private List<Diagnostic> call(Provider provider, Invocation invocation, Value config) {
    fates.put(invocation.key(), ApplyAccount.Fate.UNANSWERED);
    try {
      List<Diagnostic> found =
          provider.invoke(
              invocation.action().name().type(),
              config,
              message -> listener.on(new Event.ActionProgress(invocation, message)));
      // An action that was cut short may have done any part of its work.
      fates.put(
          invocation.key(),
          found.stream().noneMatch(Diagnostic::isError)
              ? ApplyAccount.Fate.DONE
              : cancellation.isRequested()
                  ? ApplyAccount.Fate.UNANSWERED
                  : ApplyAccount.Fate.FAILED);
      return found;
    } catch (NoAnswerException e) {
      return e.diagnostics();
    } catch (DiagnosticException neverSent) {
      fates.remove(invocation.key());
      return neverSent.diagnostics();
    }
  }

  private @Nullable Range entry(Invocation.@Nullable Trigger trigger) {
    return trigger == null
        ? null
        : requireNonNull(configuration.resource(trigger.resource().resource().config()))
            .lifecycle()
            .actionTriggers()
            .get(trigger.block())
            .actions()
            .get(trigger.position())
            .range();
  }
}
