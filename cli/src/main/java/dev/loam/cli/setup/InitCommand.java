package dev.loam.cli.setup;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.context.Tests;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.DisplayFlags;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.config.load.ConfigFiles;
import dev.loam.config.load.ConfigLoader;
import dev.loam.config.load.ModuleFinder;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.install.provider.WantedProviders;
import dev.loam.install.site.FailureWords;
import dev.loam.install.site.FolderTrees;
import dev.loam.model.address.ProviderSource;
import dev.loam.run.project.Project;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** {@code loam init} */
public final class InitCommand implements Command {
  private static final Flag FROM_MODULE =
      Flag.valued(
          "from-module",
          "SOURCE",
          "First copy this module into the working folder, which must be empty.");
  private static final Flag STATE_STORES =
      Flag.toggle("enable-pluggable-state-storage-experiment", "");
  static final Flag GET = Flag.toggle("get", "With -get=false, install no modules.");

  @Override
  public Usage usage() {
    return Usage.of(
            "Prepare the working folder. Sets up the backend, and installs modules and providers."
                + " It is safe to run again.",
            ProviderSetup.UPGRADE,
            BackendSetup.BACKEND,
            BackendSetup.CONFIG,
            BackendSetup.RECONFIGURE,
            BackendSetup.MIGRATE,
            BackendSetup.FORCE_COPY,
            GET,
            FROM_MODULE,
            ProviderSetup.PLUGIN_DIR,
            ProviderSetup.LOCKFILE,
            Flags.TEST_DIRECTORY,
            Flags.INPUT,
            Flags.JSON_EVENTS,
            Flags.NO_COLOR,
            Flags.IGNORE_REMOTE_VERSION,
            Flag.toggle("create-default-workspace", ""),
            STATE_STORES)
        .with(Flags.LOCKING)
        .with(Flags.VARIABLES)
        .with(DisplayFlags.DIAGNOSTICS)
        .accepting(List.of(Flags.TARGET));
  }

  @Override
  public int run(Context context, Arguments arguments) {
    arguments.refuse(STATE_STORES, "state stores in providers");
    Setup setup = new Setup(context, arguments);
    Project project = setup.project();
    BackendSetup backends = new BackendSetup(context, arguments, project, setup.view());
    ProviderSetup providers = new ProviderSetup(setup, arguments);
    backends.checkFlags();
    providers.checkFlags();
    if (arguments.text(FROM_MODULE) instanceof String source) {
      requireUnused(context);
      setup.view().step("copying_configuration_message", "Copying the module...");
      setup.fetcher().copy(source, context.workingDirectory());
    }
    if (isEmpty(context) && Tests.load(context, arguments, new Diagnostics()).isEmpty()) {
      setup
          .view()
          .step(
              "output_init_empty_message",
              "Terraform initialized in an empty directory!\n\n"
                  + "There are no .tf files here, so loam had nothing to install.");
      return 0;
    }
    ModuleConfig root =
        ConfigLoader.loadRoot(project.loading().with(ModuleFinder.LOCAL), project.diagnostics());
    project.diagnostics().throwIfErrors();
    Set<ProviderSource> inState = setup.providersIn(backends.run(project.backendBlock(root)));
    project.loading().followRegistryOf(inState);
    boolean upgrade = arguments.isOn(ProviderSetup.UPGRADE);
    Runnable heading =
        upgrade
            ? () -> setup.view().step("upgrading_modules_message", "Upgrading modules...")
            : () -> setup.view().step("initializing_modules_message", "Initializing modules...");
    List<Configuration> configurations =
        arguments.isOff(GET) ? setup.installedModules() : setup.installModules(upgrade, heading);
    providers.run(WantedProviders.of(configurations, inState));
    context.report(project.diagnostics().list());
    if (context.placing() != null) {
      return 0;
    }
    // Wrappers look for these words.
    setup
        .view()
        .success("output_init_success_message", "Terraform has been successfully initialized!");
    setup
        .view()
        .step(
            "output_init_success_cli_message",
            "Next, run \"loam plan\". Run \"loam init\" again after changing modules, providers or"
                + " the backend.");
    return 0;
  }

  private static boolean isEmpty(Context context) {
    return ConfigFiles.onDisk(context.workingDirectory()).list(".").stream()
        .noneMatch(ConfigLoader::isConfigurationFile);
  }

  private static void requireUnused(Context context) {
    try {
      if (!FolderTrees.list(context.workingDirectory()).stream()
          .allMatch(context.dataDirectory()::equals)) {
        throw new DiagnosticException(
            "The working folder is not empty",
            "-from-module copies only into an empty folder, so that nothing is overwritten.");
      }
    } catch (IOException e) {
      throw new DiagnosticException("Cannot read the working folder", FailureWords.sentence(e));
    }
  }
}
