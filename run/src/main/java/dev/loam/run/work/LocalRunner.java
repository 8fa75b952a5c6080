package dev.loam.run.work;

import static java.util.Objects.requireNonNull;

import dev.loam.config.tree.Configuration;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.state.State;
import dev.loam.run.link.Veil;
import dev.loam.run.manifest.RootDescription;
import dev.loam.run.project.Project;
import dev.loam.run.root.StateStamp;
import dev.loam.storage.session.StateSession;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Runs roots in this process. */
public final class LocalRunner implements RootRunner {
  private final EstateSite estate;
  private final Map<String, RootSite> loaded = new ConcurrentHashMap<>();
  private final Map<String, HeldRoot> held = new ConcurrentHashMap<>();

  public LocalRunner(EstateSite estate) {
    this.estate = estate;
  }

  /** Spares a root's first plan loading its configuration again. */
  public void adopt(RootSurvey survey) {
    if (survey.problems().isEmpty()) {
      loaded.put(survey.root().name(), survey.site());
    }
  }

  @Override
  public PlanResult plan(PlanJob job) {
    return new RootPlanning(
            loaded.remove(job.root().name()) instanceof RootSite site
                ? site
                : estate.open(job.root()),
            job)
        .run();
  }

  @Override
  public Stored read(RootDescription root, List<RootView> upstreams) {
    try (RootSite site = estate.open(root)) {
      Project project = site.project();
      String address = RootPlanning.initialisedAddress(site, project.root());
      StateSession session = project.state().read();
      State state = session.state();
      Veil veil = Veil.NONE;
      if (!state.outputs().isEmpty()
          && upstreams.stream().anyMatch(view -> RootView.marked(view.after()).containsMarks())) {
        RootLinks links = new RootLinks(site, upstreams, List.of(), Set.of(), Map.of());
        Configuration configuration = project.configuration();
        veil =
            estate.withProviders(
                project,
                configuration,
                () -> {
                  links.recall(state, false);
                  return links.veil(
                      configuration,
                      project.variables().inputs(configuration.root(), false),
                      links.variables(new Diagnostics()),
                      weaver -> weaver.add(state));
                });
      }
      return new Stored(
          RootView.stored(root.name(), address, veil.over(state.outputs())),
          StateStamp.of(session.snapshot()),
          state.objects().keySet().stream().noneMatch(each -> each.name().isManaged()));
    } catch (DiagnosticException e) {
      throw new DiagnosticException(
          root.locate(e.diagnostics()).stream().map(root::naming).toList());
    }
  }

  @Override
  public boolean hold(RootPlan plan, Headway headway, List<StateRead> reads) {
    HeldRoot root = new HeldRoot(estate.open(plan.root()));
    held.put(plan.name(), root);
    return root.open(plan, headway, reads);
  }

  @Override
  public PassResult apply(PassJob job) {
    return requireNonNull(held.get(job.plan().name()), "held root").apply(job);
  }

  @Override
  public boolean release(String root) {
    return !(held.remove(root) instanceof HeldRoot open) || open.close();
  }
}
