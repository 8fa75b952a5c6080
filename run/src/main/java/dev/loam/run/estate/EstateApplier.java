package dev.loam.run.estate;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loam.engine.order.Portion;
import dev.loam.engine.task.Scheduler;
import dev.loam.engine.task.Supervisor;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.event.ApplyAccount;
import dev.loam.model.event.RootOutcome;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.run.InternalErrors;
import dev.loam.model.state.OutputValue;
import dev.loam.run.manifest.LinkedVariable;
import dev.loam.run.project.RootContext;
import dev.loam.run.root.RetryOptions;
import dev.loam.run.root.StateStamp;
import dev.loam.run.work.EstateSite;
import dev.loam.run.work.RootLink;
import dev.loam.run.work.RootPlan;
import dev.loam.run.work.RootRunner;
import dev.loam.run.work.RootView;
import dev.loam.run.work.StateRead;
import dev.loam.values.NameMap;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Applies an estate's plan. A failure holds back the roots that wait for it, and the rest finish.
 */
public final class EstateApplier {
  private final EstatePlan plan;
  private final RootRunner runner;
  private final RetryOptions retry;
  private final RootContext context;
  private final PassOrder order;
  private final Map<String, RootPlan> roots = new LinkedHashMap<>();
  private final Map<String, RootView> stored = new HashMap<>();
  private final Map<String, RootView> views = new ConcurrentHashMap<>();
  private final Map<String, RootRunner.PassResult> results = new ConcurrentHashMap<>();
  private final Map<PassOrder.RootPass, PassOrder.Timing> timings = new ConcurrentHashMap<>();
  private final Diagnostics problems = new Diagnostics();

  /** {@code released} is false if a lock is left. */
  public record Result(
      List<RootOutcome> outcomes,
      Map<String, NameMap<OutputValue>> outputs,
      boolean released,
      Duration avoidableWaits) {
    public boolean succeeded() {
      return released && outcomes.stream().allMatch(RootOutcome::succeeded);
    }
  }

  private EstateApplier(
      EstatePlan plan, RootRunner runner, RetryOptions retry, RootContext context) {
    this.plan = plan;
    this.runner = runner;
    this.retry = retry;
    this.context = context;

    for (RootPlan root : plan.roots()) {
      roots.put(root.name(), root);

      views.put(root.name(), root.view());
    }
    order = plan.order();
  }

  /** Throws, with nothing changed, if a root cannot be locked or a state has moved on. */
  public static Result apply(
      EstatePlan plan, RootRunner runner, RetryOptions retry, RootContext context) {
    if (!plan.unplanned().isEmpty()) {
      throw new DiagnosticException(
          "Cannot apply an incomplete plan",
          "Planning failed in some roots, so this plan is only for reading.");
    }
    return new EstateApplier(plan, runner, retry, context).run();
  }

  private Result run() {
    List<RootOutcome> outcomes;
    boolean released;
    try {
      holdAll();
      Map<PassOrder.RootPass, PassOrder.RootPass> failures =
          Scheduler.run(
              order.passes(),
              new Supervisor(problems, context.cancellation(), context.log()),
              this::attempt);
      problems.throwIfErrors();
      outcomes = roots.values().stream().map(root -> outcome(root, failures)).toList();
    } finally {
      released = !EstateSite.each(roots.keySet(), runner::release).contains(false);
    }
    Map<String, NameMap<OutputValue>> outputs = new LinkedHashMap<>();
    outcomes.stream()
        .filter(each -> each.status() == RootOutcome.Status.DONE)
        .forEach(
            each -> outputs.put(each.root(), requireNonNull(results.get(each.root())).outputs()));
    return new Result(outcomes, outputs, released, order.avoidableWaits(timings));
  }

  /** Every run locks in the order of the states' addresses, so no two can wait for each other. */
  private void holdAll() {
    Map<String, RootPlan> byAddress = new TreeMap<>();
    roots
        .values()
        .forEach(root -> byAddress.put(requireNonNullElse(root.address(), root.name()), root));
    for (EstatePlan.StoredRoot each : plan.stored()) {
      RootRunner.Stored now = runner.read(each.root(), List.of());
      requireSame(each.root().name(), each.stamp(), now.stamp());
      stored.put(each.root().name(), now.view());
    }
    for (RootPlan root : byAddress.values()) {
      List<StateRead> outside = new ArrayList<>();
      for (StateRead read : root.reads()) {
        if (read.stamp() instanceof StateStamp stamp) {
          if (read.address() instanceof String address
              && byAddress.get(address) instanceof RootPlan owner) {
            requireSame(owner.name(), stamp, StateStamp.of(owner.saved()));
          } else {
            outside.add(read);
          }
        }
      }
      if (context.cancellation().isRequested()
          || !runner.hold(root, RootRunner.Headway.none(root), outside)) {
        throw new DiagnosticException(
            "Nothing was applied",
            context.cancellation().isRequested()
                ? "loam was asked to stop."
                : "The plan of the root "
                    + root.name()
                    + " cannot be applied, so no root was changed.");
      }
    }
  }

  private static void requireSame(String root, StateStamp read, StateStamp now) {
    if (!read.equals(now)) {
      throw new DiagnosticException(
          "Saved plan is stale",
          "The state of the root " + root + " has changed since this plan read it. Plan again.");
    }
  }

  private boolean attempt(PassOrder.RootPass pass) {
    RootRunner.PassResult earlier = results.get(pass.root());
    if (order.isIdle(pass) || (earlier != null && earlier.finished())) {
      return true;
    }
    if (context.cancellation().isRequested()) {
      return false;
    }
    RootPlan root = requireNonNull(roots.get(pass.root()));
    try {
      Instant started = Instant.now();
      RootRunner.PassResult result =
          runner.apply(
              job(
                  root,
                  pass.stage(),
                  earlier == null ? RootRunner.Headway.none(root) : earlier.headway()));
      timings.put(
          pass,
          new PassOrder.Timing(Duration.between(started, Instant.now()), result.avoidableWaits()));
      results.put(
          pass.root(),
          earlier == null
              ? result
              : new RootRunner.PassResult(
                  result.succeeded(),
                  result.finished(),
                  result.headway(),
                  earlier.account().then(result.account()),
                  result.outputs(),
                  earlier.avoidableWaits().plus(result.avoidableWaits())));
      if (pass.stage() == Portion.Stage.MAIN && result.succeeded()) {
        views.computeIfPresent(pass.root(), (_, view) -> view.applied(result.outputs()));
      }
      return result.succeeded();
    } catch (RuntimeException e) {
      problems.addAll(
          e instanceof DiagnosticException known
              ? known.diagnostics()
              : List.of(
                  InternalErrors.describe(e, "applying the root " + pass.root(), context.log())));
      return false;
    }
  }

  private RootRunner.PassJob job(RootPlan root, Portion.Stage stage, RootRunner.Headway headway) {
    List<RootView> planned =
        plan.mode() == PlanMode.DESTROY
            ? List.of()
            : order.links(root.name()).stream()
                .filter(link -> link.kind() != RootLink.Kind.FORMER)
                .map(RootLink::upstream)
                .distinct()
                .map(name -> requireNonNull(views.get(name)))
                .map(view -> stage == Portion.Stage.EARLY ? view.unapplied() : view)
                .toList();
    Set<String> awaited = planned.stream().map(RootView::root).collect(Collectors.toSet());
    Map<String, String> unawaited = new HashMap<>();
    if (stage == Portion.Stage.MAIN && root.hasOpenLinks()) {
      for (RootPlan other : roots.values()) {
        if (other.address() instanceof String address
            && other.plan().applyable()
            && !other.name().equals(root.name())
            && !root.root().asStored().contains(other.name())) {
          unawaited.put(address, other.name());
        }
      }
    }
    return new RootRunner.PassJob(
        root,
        stage,
        order.kept(root.name()),
        order.isPressed(root.name()),
        headway,
        order.disturbed(root.name()),
        planned,
        root.root().linked().stream()
            .flatMap(variable -> variable.sources().stream())
            .map(LinkedVariable.Source::root)
            .distinct()
            .filter(name -> !awaited.contains(name))
            .flatMap(name -> Stream.ofNullable(stored.get(name)))
            .toList(),
        unawaited,
        retry);
  }

  private RootOutcome outcome(RootPlan root, Map<PassOrder.RootPass, PassOrder.RootPass> failures) {
    RootRunner.PassResult result = results.get(root.name());
    ApplyAccount account = result == null ? ApplyAccount.NOTHING : result.account();
    if (result != null
        && (result.finished()
            || (order.keepsForLater(root.name())
                && !failures.containsKey(
                    new PassOrder.RootPass(root.name(), Portion.Stage.MAIN))))) {
      return new RootOutcome(
          root.name(),
          root.plan().applyable() ? RootOutcome.Status.DONE : RootOutcome.Status.UNCHANGED,
          null,
          account);
    }
    boolean begun = result != null && result.headway().begun();
    if (result != null && !result.succeeded() && (begun || !context.cancellation().isRequested())) {
      return new RootOutcome(root.name(), RootOutcome.Status.FAILED, null, account);
    }
    String cause =
        Stream.of(Portion.Stage.values())
            .flatMap(stage ->
                Stream.ofNullable(failures.get(new PassOrder.RootPass(root.name(), stage))))
            .map(PassOrder.RootPass::root)
            .filter(name ->
                results.get(name) instanceof RootRunner.PassResult theirs
                    && !theirs.succeeded()
                    && !name.equals(root.name()))
            .findFirst()
            .orElse(null);
    return new RootOutcome(
        root.name(),
        !root.plan().applyable()
            ? RootOutcome.Status.UNCHANGED
            : begun ? RootOutcome.Status.UNFINISHED : RootOutcome.Status.NOT_ATTEMPTED,
        cause,
        account);
  }
}
