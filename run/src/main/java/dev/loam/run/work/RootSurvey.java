package dev.loam.run.work;

import static java.util.Objects.requireNonNull;

import dev.loam.config.load.ConfigLoader;
import dev.loam.config.load.ModuleFinder;
import dev.loam.config.tree.BackendBlock;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.variables.RootVariables;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.model.address.ConfigResource;
import dev.loam.run.link.RootReads;
import dev.loam.run.manifest.RootDescription;
import dev.loam.run.project.BackendChoice;
import dev.loam.run.project.BackendRecord;
import dev.loam.run.project.BackendSettings;
import dev.loam.run.project.Project;
import dev.loam.run.project.Workspaces;
import dev.loam.storage.store.Backend;
import dev.loam.values.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a root's files say, before any backend or module source is reached.
 *
 * @param configuration as much as could be loaded
 * @param address of its state; absent while its backend's settings are incomplete
 * @param problems the errors that keep it from being planned
 */
public record RootSurvey(
    RootSite site,
    @Nullable Configuration configuration,
    String workspace,
    @Nullable String address,
    RootReads reads,
    List<Remote> remotes,
    List<Diagnostic> problems) {

  /** One {@code terraform_remote_state}. Its address is absent where that depends on an object. */
  public record Remote(ConfigResource block, Range range, @Nullable String address) {}

  public RootDescription root() {
    return site.root();
  }

  public static RootSurvey of(RootSite site) {
    Project project = site.project();
    Diagnostics problems = new Diagnostics();
    Configuration configuration = null;
    String workspace = Backend.DEFAULT_WORKSPACE;
    String address = null;
    RootReads reads = RootReads.NONE;
    List<Remote> remotes = List.of();
    try {
      workspace = Workspaces.selected(site);
      configuration = load(site, problems);
      Map<String, Value> variables =
          new HashMap<>(
              RootVariables.read(
                      configuration.root().variables(),
                      project.variables().raw(),
                      _ -> true,
                      new Diagnostics())
                  .mapValues((_, input) -> input.value()));
      site.root().linked().forEach(linked -> variables.put(linked.name(), Value.DYNAMIC));
      reads = new RootReads(configuration, project.loading().installed().early(), variables);
      remotes =
          reads.states().stream()
              .map(each ->
                  new Remote(
                      each.block(),
                      requireNonNull(site.root().locate(each.range())),
                      RootLinks.address(site, each.arguments())))
              .distinct()
              .toList();
      address = site.address(backend(site, configuration.root()));
    } catch (DiagnosticException e) {
      problems.addAll(e.diagnostics());
    }
    return new RootSurvey(
        site,
        configuration,
        workspace,
        address,
        reads,
        remotes,
        site.root().locate(problems.list().stream().filter(Diagnostic::isError).toList()));
  }

  /** Before {@code init}, or with mistakes, there are still the modules that are at hand. */
  private static Configuration load(RootSite site, Diagnostics problems) {
    Project project = site.project();
    Diagnostics found = new Diagnostics();
    Configuration whole = project.tryConfiguration(found);
    if (!found.hasErrors()) {
      return whole;
    }
    ModuleFinder installed = project.loading().installed().modules();
    return ConfigLoader.loadForInstall(
        project
            .loading()
            .with((path, call, caller, _) ->
                ModuleFinder.isLocal(call.source())
                    ? ModuleFinder.localDirectory(call.source(), caller)
                    : installed.directory(path, call, caller, new Diagnostics())),
        problems);
  }

  /** What the manifest says goes before what {@code init} recorded. */
  public static BackendChoice backend(RootSite site, ModuleConfig module) {
    Project project = site.project();
    BackendBlock block = project.backendBlock(module);
    if (block == null) {
      return BackendChoice.IMPLIED;
    }
    BackendChoice written = BackendChoice.written(block, project);
    BackendChoice base =
        BackendRecord.read(site) instanceof BackendRecord saved && saved.suits(written)
            ? saved.choice()
            : written;
    return site.root().backendConfig().isEmpty()
        ? base
        : BackendSettings.merge(site, project, block, base, site.root().backendConfig(), false);
  }
}
