package dev.loam.cli.project;

import static java.util.Objects.requireNonNullElse;

import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.config.load.ConfigFiles;
import dev.loam.config.load.ConfigLoader;
import dev.loam.config.load.LoadOptions;
import dev.loam.config.load.ModuleFinder;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Dialect;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.variables.RawVariable;
import dev.loam.engine.Engine;
import dev.loam.engine.eval.Services;
import dev.loam.engine.eval.StandIns;
import dev.loam.functions.BuiltinFunctions;
import dev.loam.functions.FunctionContext;
import dev.loam.hcl.eval.FunctionTable;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.install.lock.LockFile;
import dev.loam.install.module.InstalledModules;
import dev.loam.install.settings.CliSettings;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.event.Listener;
import dev.loam.model.run.Cancellation;
import dev.loam.plugins.BuiltinProvisioners;
import dev.loam.plugins.ProviderProcesses;
import dev.loam.storage.format.SavedPlan;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The configuration in the working folder, with its providers and its state. Each part is loaded
 * when first asked for.
 */
public final class Project {
  private final Context context;
  private final Arguments arguments;
  private final String rootDirectory;
  private final Diagnostics diagnostics = new Diagnostics();
  private final Variables variables;
  private final Plugins plugins;
  private final StateAccess state;
  private @Nullable ModuleConfig root;
  private @Nullable LockFile lock;
  private @Nullable CliSettings settings;
  private @Nullable String registry;
  private @Nullable Configuration configuration;

  public Project(Context context, Arguments arguments) {
    this(context, arguments, ".");
  }

  /** {@code rootDirectory} holds the root module, and is relative to the working folder. */
  public Project(Context context, Arguments arguments, String rootDirectory) {
    this.rootDirectory = rootDirectory;
    this.context = context;
    this.arguments = arguments;
    variables = new Variables(context, arguments, diagnostics);
    plugins = new Plugins(context, this);
    state = new StateAccess(context, arguments, this);
  }

  public Variables variables() {
    return variables;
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
      settings = CliSettings.read(context.host().directory(), context.host().environment());
    }
    return settings;
  }

  /** The host that a short provider name stands for. */
  public String defaultRegistry() {
    return registry != null ? registry : lock().defaultRegistry();
  }

  /** Where nothing is locked yet, the state's providers decide the default registry. */
  public void followRegistryOf(Set<ProviderSource> inState) {
    registry = lock().providers().isEmpty() ? LockFile.defaultRegistry(inState) : null;
  }

  public ModuleFinder installedModules() {
    return new InstalledModules(context.workingDirectory(), context.dataDirectory());
  }

  public LoadOptions loadOptions(ModuleFinder modules) {
    return loadOptions(
        ConfigFiles.onDisk(context.workingDirectory()),
        modules,
        defaultRegistry(),
        dialect(),
        variables.raw());
  }

  /** Null where only the configuration's text can tell. */
  public @Nullable Dialect dialect() {
    return switch (requireNonNullElse(context.host().variable("LOAM_DIALECT"), "")
        .strip()
        .toLowerCase(Locale.ROOT)) {
      case "" ->
          defaultRegistry().equals(ProviderSource.TERRAFORM_REGISTRY) ? null : Dialect.OPENTOFU;
      case "terraform" -> Dialect.TERRAFORM;
      case "opentofu" -> Dialect.OPENTOFU;
      default ->
          throw new DiagnosticException(
              "Invalid LOAM_DIALECT", "It must be terraform or opentofu, or not be set.");
    };
  }

  private LoadOptions loadOptions(
      ConfigFiles files,
      ModuleFinder modules,
      String registry,
      @Nullable Dialect dialect,
      Map<String, RawVariable> rootVariables) {
    return new LoadOptions(
        files,
        rootDirectory,
        modules,
        registry,
        dialect,
        new LoadOptions.Early(
            rootVariables,
            BuiltinFunctions.table(
                new FunctionContext(
                    context.workingDirectory(),
                    context.homeDirectory(),
                    true,
                    null,
                    FunctionTable.EMPTY)),
            () -> Workspaces.selected(context),
            context.host().directory()));
  }

  /** The root module alone, so that the state can be reached while others are missing or broken. */
  public ModuleConfig root() {
    if (configuration != null) {
      return configuration.root();
    }
    if (root == null) {
      Diagnostics found = new Diagnostics();
      ModuleConfig loaded = ConfigLoader.loadRoot(loadOptions(ModuleFinder.LOCAL), found);
      found.throwIfErrors();
      root = loaded;
    }
    return root;
  }

  /**
   * The values that are known before the state is read, after asking for those that are missing.
   */
  public Scope earlyScope(List<Traversal> references, Diagnostics found) {
    variables.askForUsed(root(), references);
    return ConfigLoader.earlyScope(loadOptions(ModuleFinder.LOCAL), root(), found);
  }

  public Configuration configuration() {
    if (configuration == null) {
      Configuration loaded = ConfigLoader.load(loadOptions(installedModules()), diagnostics);
      diagnostics.throwIfErrors();
      configuration = loaded;
    }
    return configuration;
  }

  /** The configuration as it was when the plan was saved. */
  public Configuration configuration(SavedPlan saved) {
    Range nowhere = new Range(new SourceFile("the saved plan", ""), 0, 0);
    Map<String, RawVariable> constants =
        saved
            .plan()
            .variables()
            .mapValues(
                (_, value) -> new RawVariable.Written(new Expression.Literal(value, nowhere)));
    Diagnostics found = new Diagnostics();
    Configuration loaded =
        ConfigLoader.load(
            loadOptions(
                ConfigFiles.of(saved.files()),
                (path, _, _, _) -> saved.moduleDirectories().get(path.toString()),
                saved.defaultRegistry(),
                saved.dialect(),
                constants),
            found);
    found.throwIfErrors();
    return loaded;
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
        BuiltinProvisioners.create(context.workingDirectory(), context.host().environment()),
        listener,
        cancellation,
        context.secrets(),
        context.log(),
        arguments.number(Flags.PARALLELISM, 1, 10),
        Workspaces.selected(context),
        context.workingDirectory(),
        context.host().directory(),
        context.homeDirectory(),
        standIns);
  }
}
