package dev.loam.run.work;

import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.variables.InputValue;
import dev.loam.engine.Engine;
import dev.loam.engine.plan.Deferring;
import dev.loam.engine.select.DeferredNodes;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.event.EstateObserver;
import dev.loam.model.event.RunObserver;
import dev.loam.model.plan.Deferral;
import dev.loam.model.plan.PlanMode;
import dev.loam.run.link.OutputUses;
import dev.loam.run.link.Veil;
import dev.loam.run.manifest.EstateManifest;
import dev.loam.run.project.Project;
import dev.loam.run.root.Planning;
import dev.loam.storage.session.StateSession;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans one root against what its upstream roots will be. */
final class RootPlanning {
  private final RootSite site;
  private final Project project;
  private final RootRunner.PlanJob job;
  private final RootLinks links;
  private final List<StateRead> former = new ArrayList<>();

  RootPlanning(RootSite site, RootRunner.PlanJob job) {
    this.site = site;
    this.project = site.project();
    this.job = job;
    links = new RootLinks(site, job.planned(), job.stored(), job.createdFirst(), Map.of());
  }

  /** Throws unless {@code init} set the root up for the state that its description names. */
  static @Nullable String initialisedAddress(RootSite site, ModuleConfig module) {
    String address = site.address(site.project().state().choice());
    if (!site.root().backendConfig().isEmpty()) {
      String wanted = site.address(RootSurvey.backend(site, module));
      if (!Objects.equals(address, wanted)) {
        throw new DiagnosticException(
            "Backend initialization required",
            "%s puts this root's state at %s, and it was initialised for %s. Run \"loam all init -reconfigure\", or -force-copy to take the state along."
                .formatted(EstateManifest.NAME, wanted, address));
      }
    }
    return address;
  }

  RootRunner.PlanResult run() {
    RootPlan plan = null;
    try (site) {
      Configuration configuration = project.configuration();
      plan =
          site.estate()
              .withProviders(
                  project,
                  configuration,
                  () ->
                      site.observed(
                          EstateObserver.Activity.PLANNING,
                          Veil.NONE,
                          view ->
                              site.cancellation().isRequested()
                                  ? Optional.<RootPlan>empty()
                                  : Optional.of(plan(configuration, view))))
              .orElse(null);
    } catch (RuntimeException | Error e) {
      project.diagnostics().addAll(site.describe(e));
    }
    project.diagnostics().addAll(site.notices());
    return new RootRunner.PlanResult(
        plan, reads(), job.root().locate(project.diagnostics().list()));
  }

  private List<StateRead> reads() {
    return Stream.concat(links.reads().stream(), former.stream()).toList();
  }

  private RootPlan plan(Configuration configuration, RunObserver view) {

    String address = initialisedAddress(site, configuration.root());
    project.plugins().warm();
    boolean destroys = job.options().mode() == PlanMode.DESTROY;
    // A destroy can do without the outputs of a root that is gone already.
    NameMap<Value> linked = links.variables(destroys ? new Diagnostics() : project.diagnostics());
    NameMap<InputValue> inputs =
        RootLinks.inputs(project.variables().inputs(configuration.root(), false), linked);
    // Refreshes name objects by their ids, which may be copies of what is to be hidden.
    Engine engine =
        project.engine(
            configuration,
            event -> view.on(Veil.withoutCopies(event, site.secrets())),
            project.diagnostics());
    StateSession session = project.state().lock("OperationTypePlan", false);
    Planning planning =
        Planning.of(
            project,
            engine,
            job.options(),
            deferring(configuration, engine.graph()),
            session,
            inputs);
    former.addAll(links.recall(session.state(), planning.plan().applyable()));
    return new RootPlan(
        job.root(),
        address,
        planning.saved(site, project),
        reads(),
        links.veil(configuration, inputs, linked, weaver -> weaver.add(planning.plan())),
        job.createdFirst());
  }

  /**
   * A provider is never set up with what another root does not know yet, whatever the flags say.
   */
  private Deferring deferring(Configuration configuration, ReferenceGraph graph) {
    List<Deferral> kept = new ArrayList<>();
    boolean unknowns = false;
    for (RootView view : job.planned()) {
      unknowns |=
          view.after().values().stream().anyMatch(output -> !output.value().isWhollyKnown())
              || (view.changing() && job.root().after().containsKey(view.root()));
      for (RootLink link : job.links()) {
        if (view.incomplete() && link.upstream().equals(view.root())) {
          waiting(link, view, configuration, graph).stream()
              .flatMap(node -> Stream.ofNullable(DeferredNodes.subject(node)))
              .forEach(subject ->
                  kept.add(
                      new Deferral(
                          subject,
                          Deferral.Cause.DEFERRED_PREREQ,
                          "it waits for a later round of the root "
                              + view.root()
                              + " ("
                              + link.place()
                              + ")")));
        }
      }
    }
    return new Deferring(job.options().converge() || unknowns, kept);
  }

  /** What cannot go ahead of the upstream's deferred part. */
  private Collection<? extends Node> waiting(
      RootLink link, RootView view, Configuration configuration, ReferenceGraph graph) {
    return switch (link.kind()) {
      case AFTER -> graph.used();
      case DATA, VARIABLE -> {
        LinkUse use = new LinkUse(job.root(), configuration, graph);
        yield !OutputUses.overlap(use.outputs(link, _ -> true), view.deferred())
            ? List.of()
            : link.kind() == RootLink.Kind.DATA
                ? use.entries(link)
                : graph.dependents(use.entries(link));
      }
      case FORMER -> List.of();
    };
  }
}
