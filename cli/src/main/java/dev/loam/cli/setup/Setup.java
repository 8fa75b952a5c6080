package dev.loam.cli.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.cli.context.Context;
import dev.loam.cli.context.Tests;
import dev.loam.cli.flags.Arguments;
import dev.loam.config.load.ConfigLoader;
import dev.loam.config.load.LoadOptions;
import dev.loam.config.load.TestFiles;
import dev.loam.config.tree.Configuration;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.install.lock.LockFile;
import dev.loam.install.lock.PackageHashes;
import dev.loam.install.module.ModuleFetcher;
import dev.loam.install.module.ModuleInstaller;
import dev.loam.install.origin.Origins;
import dev.loam.install.settings.InstallMethod;
import dev.loam.install.site.Draft;
import dev.loam.install.site.FailureWords;
import dev.loam.install.site.Site;
import dev.loam.install.web.Registries;
import dev.loam.model.address.ProviderSource;
import dev.loam.run.project.Project;
import dev.loam.run.project.States;
import dev.loam.run.project.Workspaces;
import dev.loam.storage.session.StateSession;
import dev.loam.storage.session.StateUse;
import dev.loam.storage.store.Backend;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** What the set-up commands share. */
final class Setup {

  private final Context context;
  private final Arguments arguments;
  private final Project project;
  private final SetupView view;
  private final Site site;
  private final Registries registries;

  Setup(Context context, Arguments arguments) {
    this.context = context;
    this.arguments = arguments;
    project = context.project(arguments);
    view = new SetupView(context, arguments);
    site =
        new Site(
            context.workingDirectory(),
            context.dataDirectory(),
            context.host().environment(),
            project.settings(),
            context.log(),
            context.secrets(),
            context.cancellation(),
            context.host().user(),
            view::line);
    registries = new Registries(site);
    context.report(project.settings().warnings());
  }

  Project project() {
    return project;
  }

  SetupView view() {
    return view;
  }

  Site site() {
    return site;
  }

  PackageHashes hasher() {
    return new PackageHashes(context.cacheDirectory());
  }

  Origins origins(@Nullable List<InstallMethod> methods) {
    return new Origins(site, registries, methods);
  }

  ModuleFetcher fetcher() {
    return new ModuleFetcher(site, registries);
  }

  /** {@code heading} is run before the first module, if there is one. */
  List<Configuration> installModules(boolean upgrade, Runnable heading) {
    AtomicBoolean first = new AtomicBoolean(true);
    return new ModuleInstaller(site, fetcher(), project.loading().defaultRegistry(), upgrade)
        .install(finder ->
            load(
                project
                    .loading()
                    .with((path, call, caller, found) -> {
                      if (first.getAndSet(false)) {
                        heading.run();
                      }
                      return finder.directory(path, call, caller, found);
                    })));
  }

  List<Configuration> installedModules() {
    return load(project.loading().installed());
  }

  private List<Configuration> load(LoadOptions options) {
    Diagnostics diagnostics = new Diagnostics();

    List<Configuration> configurations =
        new ArrayList<>(List.of(ConfigLoader.loadForInstall(options, diagnostics)));
    Tests.load(context, arguments, diagnostics)
        .forEach(
            file -> configurations.addAll(TestFiles.modules(options, file, diagnostics).values()));
    diagnostics.throwIfErrors();
    project.diagnostics().addAll(diagnostics.list());
    return configurations;
  }

  /** The providers that the selected workspace's objects need. */
  Set<ProviderSource> providersIn(Backend backend) {
    // With -backend=false, an encrypted state's key need not be at hand.
    if ((arguments.isOff(BackendSetup.BACKEND) && project.state().isEncryptionDeclared())
        || Migration.emptiedFile(context, backend, Workspaces.selected(context)) != null) {
      return Set.of();
    }

    try (StateSession session =
        States.openBriefly(context, backend, Workspaces.selected(context), StateUse.READ)) {
      return session.state().providers();
    }
  }

  void writeLock(LockFile lock) {
    try {
      Draft.write(context.resolve(LockFile.NAME), lock.text().getBytes(UTF_8));
    } catch (IOException e) {
      throw new DiagnosticException("Cannot write " + LockFile.NAME, FailureWords.sentence(e));
    }
  }
}
