package dev.loam.run.work;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Configuration;
import dev.loam.engine.apply.Applied;
import dev.loam.engine.order.Portion;
import dev.loam.engine.order.PortionSteps;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.event.ApplyAccount;
import dev.loam.model.event.EstateObserver;
import dev.loam.model.event.RunObserver;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.ResourceChange;
import dev.loam.run.link.Veil;
import dev.loam.run.project.Project;
import dev.loam.run.root.ApplyRetries;
import dev.loam.run.root.Applying;
import dev.loam.run.root.Approved;
import dev.loam.run.root.SavedPlanRun;
import dev.loam.run.root.StateStamp;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A root that is locked for the passes of one plan. */
final class HeldRoot {
  private final RootSite site;
  private final Project project;
  private @Nullable Approved approved;

  HeldRoot(RootSite site) {
    this.site = site;
    this.project = site.project();
  }

  boolean open(RootPlan plan, RootRunner.Headway headway, List<StateRead> reads) {
    return reporting(view -> {
      approved = new SavedPlanRun(site, project, view).open(plan.saved(), headway.stamp());
      Map<InstanceAddress, Value> objects =
          reads.isEmpty() ? Map.of() : RootLinks.storedIn(plan.plan().prior(), project.providers());
      for (StateRead read : reads) {
        if (objects.get(read.reader()) instanceof Value object
            && !StateStamp.of(RootLinks.readAgain(site, read.reader(), object))
                .equals(read.stamp())) {
          throw new DiagnosticException(
              "Saved plan is stale",
              "The state that "
                  + read.reader()
                  + " reads has changed since this plan was made. Plan again.");
        }
      }
    });
  }

  boolean close() {
    return reporting(_ -> site.close());
  }

  private boolean reporting(Consumer<RunObserver> work) {
    return site.observed(
        EstateObserver.Activity.CHECKING,
        Veil.NONE,
        view -> {
          try {
            work.accept(view);
            return true;
          } catch (RuntimeException e) {
            view.diagnostics(site.describe(e));
            return false;
          }
        });
  }

  RootRunner.PassResult apply(RootRunner.PassJob job) {
    Approved whole = requireNonNull(approved);
    Set<ObjectAddress> urgent =
        job.stage() == Portion.Stage.EARLY ? urgent(job, whole.configuration()) : Set.of();
    if (job.stage() == Portion.Stage.EARLY && urgent.isEmpty()) {
      return untouched(job, true);
    }
    EstateObserver.Activity activity =
        switch (job.stage()) {
          case EARLY -> EstateObserver.Activity.CLEARING;
          case MAIN -> EstateObserver.Activity.APPLYING;
          case LATE -> EstateObserver.Activity.FINISHING;
        };
    return site.estate()
        .withProviders(
            project,
            whole.configuration(),
            () ->
                site.cancellation().isRequested()
                    ? untouched(job, false)
                    : site.observed(
                        activity,
                        job.plan().veil(),
                        view -> {
                          try {
                            return pass(job, whole, urgent, view);
                          } catch (RuntimeException | Error e) {
                            view.diagnostics(site.describe(e));
                            return untouched(job, false);
                          }
                        }));
  }

  private static RootRunner.PassResult untouched(RootRunner.PassJob job, boolean succeeded) {
    return new RootRunner.PassResult(
        succeeded, false, job.headway(), ApplyAccount.NOTHING, NameMap.of(), Duration.ZERO);
  }

  private RootRunner.PassResult pass(
      RootRunner.PassJob job, Approved whole, Set<ObjectAddress> urgent, RunObserver view) {
    RootPlan plan = job.plan();
    RootLinks links =
        new RootLinks(site, job.planned(), job.stored(), plan.createdFirst(), job.unawaited());
    links.follow(plan.reads());
    plan.veil()
        .over(plan.plan())
        .changes()
        .forEach(change -> {
          site.secrets().add(change.before());
          site.secrets().add(change.after());
        });
    plan.veil().over(plan.plan()).invocations().forEach(each -> site.secrets().add(each.config()));
    boolean early = job.stage() == Portion.Stage.EARLY;
    Diagnostics mistakes = new Diagnostics();
    NameMap<Value> linked = links.variables(mistakes);
    if (!early && plan.plan().mode() != PlanMode.DESTROY) {
      mistakes.throwIfErrors();
    }
    // What the plan knew stands, though the expression may read a file or the clock.
    Map<String, Value> real = new HashMap<>(linked.mapValues((_, value) -> value.unmarkedDeep()));
    real.entrySet()
        .removeIf(each ->
            plan.plan().variables().get(each.getKey()) instanceof Value planned
                && planned.isWhollyKnown()
                && !(early && !each.getValue().isWhollyKnown()));
    Portion portion =
        new Portion(
            job.stage(),
            early && job.pressed() ? Portion.Kept.NOTHING : job.kept(),
            urgent,
            job.headway().begun(),
            job.headway().done(),
            NameMap.copyOf(real));
    Approved part =
        new Approved(
            whole.configuration(),
            whole.plan(),
            RootLinks.inputs(whole.inputs(), portion.variables()),
            whole.session(),
            portion);
    Applying applying =
        new Applying(
            project,
            view,
            plan.veil(),
            linked.keySet().stream()
                .filter(name -> requireNonNull(linked.get(name)).containsMarks())
                .collect(Collectors.toSet()));
    boolean last = job.stage() == Portion.Stage.MAIN && !keepsAny(part);
    // A retry plans again, and so would take in the deletions that must wait.
    boolean succeeded =
        last
            ? new ApplyRetries(site, job.retry(), project, view, applying).apply(part)
            : applying.apply(part);
    Applied result = applying.results().getLast();
    return new RootRunner.PassResult(
        succeeded,
        succeeded && (last || job.stage() == Portion.Stage.LATE),
        new RootRunner.Headway(StateStamp.of(whole.session().snapshot()), true, result.done()),
        applying.account(),
        plan.veil().over(result.state().outputs()),
        applying.avoidableWaits());
  }

  private boolean keepsAny(Approved part) {
    return part.portion().kept() != Portion.Kept.NOTHING
        && new PortionSteps(
                project
                    .engine(part.configuration(), _ -> {}, new Diagnostics())
                    .operations(part.plan()),
                part.portion())
            .keepsAny();
  }

  /**
   * The deletions of objects that use, or used, what is disturbed. The others wait for the main
   * pass, so that nothing is missing for longer than it has to be.
   */
  private Set<ObjectAddress> urgent(RootRunner.PassJob job, Configuration configuration) {
    ReferenceGraph graph = ReferenceGraph.build(configuration, new Diagnostics());
    LinkUse use = new LinkUse(site.root(), configuration, graph);
    Set<Node> users =
        graph.dependents(
            job.disturbed().stream().flatMap(link -> use.entries(link).stream()).toList());
    Set<String> blocks =
        job.disturbed().stream().map(RootLink::through).collect(Collectors.toSet());
    Set<RootLink.Kind> kinds =
        job.disturbed().stream().map(RootLink::kind).collect(Collectors.toSet());
    return job.plan().deletions().stream()
        .filter(change ->
            kinds.contains(RootLink.Kind.AFTER)
                // The state does not record which variables an object used.
                || (kinds.contains(RootLink.Kind.VARIABLE) && change.action() == Action.DELETE)
                || users.contains(new Node.Block(change.address().resource().config()))
                || change.recordedDependencies().stream()
                    .anyMatch(block -> blocks.contains(block.toString())))

        // While its block is there, create_before_destroy has spread to all that an object uses.
        .filter(change ->
            job.kept() == Portion.Kept.NOTHING
                || !job.plan().goesLast(change)
                || configuration.resource(change.address().resource().config()) == null)
        .map(ResourceChange::address)
        .collect(Collectors.toSet());
  }
}
