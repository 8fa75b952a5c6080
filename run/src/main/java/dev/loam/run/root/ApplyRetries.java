package dev.loam.run.root;

import dev.loam.engine.plan.Deferring;
import dev.loam.engine.retry.Remainder;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.event.ApplyAccount;
import dev.loam.model.event.RunObserver;
import dev.loam.model.plan.Plan;
import dev.loam.model.run.Cancellation;
import dev.loam.model.state.Attempt;
import dev.loam.run.project.Project;
import dev.loam.run.project.RootContext;
import dev.loam.storage.session.StateSession;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code -retry}: after a failed apply, plans again and goes on with what was approved. */
public final class ApplyRetries {
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);
  private static final int LONGEST_LIST = 10;

  private final RootContext context;
  private final Project project;
  private final RunObserver view;
  private final Applying applying;
  private final boolean refresh;
  private final int allowed;
  private Duration wait;
  private int used;

  public ApplyRetries(
      RootContext context,
      RetryOptions options,
      Project project,
      RunObserver view,
      Applying applying) {
    this.context = context;
    this.project = project;
    this.view = view;
    this.applying = applying;
    refresh = options.refresh();
    allowed = options.allowed();
    wait = options.firstWait();
  }

  /** Says whether the plan was carried out in the end. */
  public boolean apply(Approved approved) {
    Approved current = approved;
    int first = applying.results().size();
    while (!applying.apply(current)) {
      Plan next = nextPlan(current, applying.account(first));
      if (next == null) {
        return false;
      }
      view.savedPlan(next);
      current = current.with(next);
    }
    return true;
  }

  private @Nullable Plan nextPlan(Approved failed, ApplyAccount account) {
    if (used == allowed || context.cancellation().isRequested()) {
      return null;
    }
    if (!applying.isSaved()) {
      return refuse("the state could not be saved.", List.of());
    }
    List<String> unanswered = new ArrayList<>(unanswered(account, failed.session()));
    // An action that reports a failure may have done part of its work.
    Stream.of(ApplyAccount.Fate.FAILED, ApplyAccount.Fate.UNANSWERED)
        .flatMap(fate -> account.actions(fate).stream())
        .forEach(invocation -> unanswered.add("invoke " + invocation));
    if (!unanswered.isEmpty()) {
      return refuse("these may have happened already, and must not happen twice:", unanswered);
    }
    Remainder remainder = new Remainder(failed.plan(), account);
    while (used < allowed && pause()) {
      if (planAgain(failed, remainder) instanceof Plan next) {
        List<String> excess = remainder.excess(next);
        return excess.isEmpty()
            ? next
            : refuse("the new plan goes beyond what was approved:", excess);
      }
    }
    return null;
  }

  private static List<String> unanswered(ApplyAccount account, StateSession session) {
    Set<ObjectAddress> earlier =
        session.unsettled().stream().map(Attempt::address).collect(Collectors.toSet());
    return account.failed().stream()
        .filter(step -> step.outcomeUnknown() || earlier.contains(step.address()))
        .map(step -> step.operation().name().toLowerCase(Locale.ROOT) + " " + step.address())
        .toList();
  }

  /** Null if planning failed, which what broke the apply may well cause too. */
  private @Nullable Plan planAgain(Approved failed, Remainder remainder) {
    Diagnostics found = new Diagnostics();
    try {
      Plan next =
          failed.planAgain(
              project,
              view,
              refresh,
              remainder.replacements(),
              Deferring.like(failed.plan()),
              found);
      if (!found.hasErrors()) {
        return remainder.withActionsLeft(next);
      }
    } catch (DiagnosticException e) {
      found.addAll(e.diagnostics());
    }
    view.diagnostics(found.list().stream().filter(Diagnostic::isError).toList());
    return null;
  }

  /** False if the run was stopped. */
  private boolean pause() {
    if (context.cancellation().isRequested()) {
      return false;
    }
    view.notice("\nRetry %d of %d in %ds.".formatted(++used, allowed, wait.toSeconds()));
    CompletableFuture<Boolean> waited =
        new CompletableFuture<Boolean>()
            .completeOnTimeout(true, wait.toMillis(), TimeUnit.MILLISECONDS);
    wait =
        Collections.max(
            List.of(wait, Collections.min(List.of(wait.multipliedBy(2), LONGEST_WAIT))));
    try (Cancellation.Subscription _ =
        context.cancellation().onRequest(() -> waited.complete(false))) {
      return waited.join();
    }
  }

  private @Nullable Plan refuse(String reason, List<String> items) {
    StringBuilder text = new StringBuilder("\nNot retrying, because " + reason);
    items.stream().limit(LONGEST_LIST).forEach(item -> text.append("\n  ").append(item));
    if (items.size() > LONGEST_LIST) {
      text.append("\n  and ").append(items.size() - LONGEST_LIST).append(" more");
    }
    view.notice(text.toString());
    return null;
  }
}
