package dev.loam.run.project;

import dev.loam.config.tree.Configuration;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.install.lock.PackageHashes;
import dev.loam.install.provider.InstalledProviders;
import dev.loam.model.address.ProviderSource;
import dev.loam.plugins.ProviderProcesses;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A project's providers: which are installed, and their processes. */
public final class Plugins {
  private final RootContext context;
  private final Project project;
  private @Nullable ProviderProcesses providers;
  private @Nullable InstalledProviders installed;

  Plugins(RootContext context, Project project) {
    this.context = context;
    this.project = project;
  }

  /** False for a provider that a developer supplies. */
  public boolean needsInstalling(ProviderSource source) {
    return project.settings().devOverride(source) == null
        && !ProviderProcesses.isReattached(source, context.environment());
  }

  public void warnOfOverrides(Diagnostics found) {
    if (!project.settings().devOverrides().isEmpty()) {
      found.warning(
          "Development builds of providers are in use",
          project.settings().devOverrides().entrySet().stream()
              .map(entry -> "\n  " + entry.getKey() + " in " + entry.getValue())
              .collect(
                  Collectors.joining(
                      "", "Because of dev_overrides, these run whatever the lock file says:", "")),
          null);
    }
  }

  private synchronized InstalledProviders installed() {
    if (installed == null) {
      installed =
          new InstalledProviders(
              context.dataDirectory(), project.lock(), new PackageHashes(context.cacheDirectory()));
    }
    return installed;
  }

  synchronized ProviderProcesses processes() {
    if (providers == null) {
      InstalledProviders available = installed();
      providers =
          context.closeLater(
              new ProviderProcesses(
                  new ProviderProcesses.Settings(
                      context.workingDirectory(),
                      context.environment(),
                      context.cacheDirectory(),
                      context.providerLog(),
                      context.log(),
                      context.secrets(),
                      new OtherStates(context, project.state()),
                      context.schemas()),
                  source -> {
                    InstalledProviders.Installed found =
                        project.settings().devOverride(source) instanceof String folder
                            ? InstalledProviders.overridden(context.resolve(folder), source)
                            : available.find(source);
                    return new ProviderProcesses.Executable(
                        found.executable(), found.version().toString());
                  }));
    }
    return providers;
  }

  /** Ends the processes now. Later work starts new ones. */
  public synchronized void stop() {
    if (providers != null) {
      providers.close();
      providers = null;
    }
  }

  /** Starts the providers, so that they come up while the configuration and the state load. */
  public void warm() {
    project.lock().providers().keySet().forEach(processes()::warm);
  }

  /** Throws unless the lock file suits the modules. */
  public void check(Configuration modules) {
    installed().checkLocked(modules, this::needsInstalling);
  }
}
