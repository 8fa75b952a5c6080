package dev.loam.run.project;

import dev.loam.config.load.ConfigLoader;
import dev.loam.config.load.LoadOptions;
import dev.loam.config.load.ModuleFinder;
import dev.loam.config.tree.BackendBlock;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.engine.Engine;
import dev.loam.engine.eval.Services;
import dev.loam.engine.eval.StandIns;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Body;
import dev.loam.install.lock.LockFile;
import dev.loam.install.settings.CliSettings;
import dev.loam.model.event.Listener;
import dev.loam.model.plan.Footing;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.Secrets;
import dev.loam.plugins.BuiltinProvisioners;
import dev.loam.plugins.ProviderProcesses;
import dev.loam.plugins.provision.MaskedProvisioner;
import dev.loam.storage.format.SavedPlan;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The configuration in the working folder, with its providers and its state. Each part is loaded
 * when first asked for.
 */
public final class Project {
  private final RootContext context;
  private final ProjectOptions options;

  private final Diagnostics diagnostics = new Diagnostics();
  private final GivenVariables variables;
  private final Loading loading;
  private final Plugins plugins;
  private final StateAccess state;
  private @Nullable ModuleConfig root;
  private @Nullable LockFile lock;
  private @Nullable CliSettings settings;

  private @Nullable Configuration configuration;

  public Project(RootContext context, ProjectOptions options) {
    this(context, options, ".");
  }

  /** {@code rootDirectory} holds the root module, and is relative to the working folder. */
  public Project(RootContext context, ProjectOptions options, String rootDirectory) {

    this.context = context;
    this.options = options;
    variables = new GivenVariables(context, options, diagnostics);
    loading = new Loading(context, this, rootDirectory);
    plugins = new Plugins(context, this);
    state = new StateAccess(context, options, this);
  }

  public GivenVariables variables() {
    return variables;
  }

  public Loading loading() {
    return loading;
  }

  public Plugins plugins() {
    return plugins;
  }

  public ProviderProcesses providers() {
    return plugins.processes();
  }

  public StateAccess state() {
    return state;
  }

  /** The warnings from loading, which an engine made here adds to. */
  public Diagnostics diagnostics() {
    return diagnostics;
  }

  public LockFile lock() {
    if (lock == null) {
      lock = LockFile.read(context.workingDirectory());
    }
    return lock;
  }

  public synchronized CliSettings settings() {
    if (settings == null) {
      settings = CliSettings.read(context.originalDirectory(), context.environment());
    }
    return settings;
  }

  /** The root module alone, so that the state can be reached while others are missing or broken. */
  public ModuleConfig root() {
    if (configuration != null) {
      return configuration.root();
    }
    if (root == null) {
      Diagnostics found = new Diagnostics();
      ModuleConfig loaded = ConfigLoader.loadRoot(loading.with(ModuleFinder.LOCAL), found);
      found.throwIfErrors();
      root = loaded;
    }
    return root;
  }

  /** The root module's backend block, or an empty one that an estate gives it. */
  public @Nullable BackendBlock backendBlock(ModuleConfig module) {
    if (module.backend() == null
        && context.placing() instanceof Placing placing
        && placing.backend() instanceof String type) {
      Range nowhere = new Range(new SourceFile("<the backend of this root>", ""), 0, 0);
      return new BackendBlock(type, Body.empty(nowhere), nowhere);
    }
    return module.backend();
  }

  /** The values that are known before the state is read. Using a missing one may ask for it. */
  Scope earlyScope(Diagnostics found) {
    return ConfigLoader.earlyScope(loading.with(ModuleFinder.LOCAL), root(), found);
  }

  public Configuration configuration() {
    if (configuration == null) {
      Configuration loaded = ConfigLoader.load(loading.installed(), diagnostics);
      diagnostics.throwIfErrors();
      configuration = loaded;
    }
    return configuration;
  }

  /** Loads it without throwing, and keeps it only if it has no error. */
  public Configuration tryConfiguration(Diagnostics found) {
    Configuration loaded = ConfigLoader.load(loading.installed(), found);
    if (!found.hasErrors()) {
      diagnostics.addAll(found.list());
      configuration = loaded;
    }
    return loaded;
  }

  /** The configuration with its query files. */
  public Configuration withQueries() {
    Configuration loaded = ConfigLoader.loadWithQueries(loading.installed(), diagnostics);
    diagnostics.throwIfErrors();
    return loaded;
  }

  /** The configuration as it was when the plan was saved. */
  public Configuration configuration(SavedPlan saved) {
    Diagnostics found = new Diagnostics();
    Configuration loaded = ConfigLoader.loadAgain(loading.of(saved), found);
    found.throwIfErrors();
    return loaded;
  }

  public Footing footing(Configuration modules) {
    return Footings.of(context, this, modules);
  }

  public Secrets secrets() {
    return context.secrets();
  }

  /** What evaluating needs besides a plan. It never asks for a variable. */
  public LoadOptions.Early early() {
    return loading.early(Map.of(), _ -> null);
  }

  /** An engine that reports to {@code found}, and is closed when the command ends. */
  public Engine engine(Configuration modules, Listener listener, Diagnostics found) {
    plugins.check(modules);
    plugins.warnOfOverrides(found);
    return context.closeLater(
        new Engine(modules, services(listener, context.cancellation(), StandIns.NONE), found));
  }

  public synchronized Services services(
      Listener listener, Cancellation cancellation, StandIns standIns) {
    return new Services(
        providers(),
        MaskedProvisioner.all(
            BuiltinProvisioners.create(context.workingDirectory(), context.environment()),
            context.secrets()),
        listener,
        cancellation,
        context.secrets(),
        context.log(),
        context.slots(options.parallelism()),
        options.pipelined(),
        Workspaces.selected(context),
        context.workingDirectory(),
        context.originalDirectory(),
        context.homeDirectory(),
        standIns,
        context.upstreams());
  }
}
