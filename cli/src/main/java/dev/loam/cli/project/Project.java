package dev.loam.cli.project;

import static java.util.Objects.requireNonNullElse;

import dev.loam.cli.context.Context;
import dev.loam.cli.context.Prompts;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.config.load.ConfigFiles;
import dev.loam.config.load.ConfigLoader;
import dev.loam.config.load.LoadOptions;
import dev.loam.config.load.ModuleFinder;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Dialect;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.Variable;
import dev.loam.config.variables.InputValue;
import dev.loam.config.variables.RawVariable;
import dev.loam.config.variables.RootVariables;
import dev.loam.config.variables.VariableArgument;
import dev.loam.config.variables.VariableSources;
import dev.loam.engine.Engine;
import dev.loam.engine.eval.Services;
import dev.loam.engine.eval.StandIns;
import dev.loam.functions.BuiltinFunctions;
import dev.loam.functions.FunctionContext;
import dev.loam.hcl.eval.FunctionTable;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Expression;
import dev.loam.install.lock.LockFile;
import dev.loam.install.lock.PackageHashes;
import dev.loam.install.module.InstalledModules;
import dev.loam.install.provider.InstalledProviders;
import dev.loam.install.settings.CliSettings;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.event.Listener;
import dev.loam.model.run.Cancellation;
import dev.loam.plugins.BuiltinProvisioners;
import dev.loam.plugins.ProviderProcesses;
import dev.loam.storage.format.SavedPlan;
import dev.loam.storage.session.Access;
import dev.loam.storage.session.StateSession;
import dev.loam.storage.store.Backend;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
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
  private @Nullable LockFile lock;
  private @Nullable CliSettings settings;
  private @Nullable String registry;
  private @Nullable Map<String, RawVariable> variables;
  private @Nullable Configuration configuration;
  private @Nullable ProviderProcesses providers;
  private @Nullable InstalledProviders installed;

  public Project(Context context, Arguments arguments) {
    this(context, arguments, ".");
  }

  /** {@code rootDirectory} holds the root module, and is relative to the working folder. */
  public Project(Context context, Arguments arguments, String rootDirectory) {
    this.rootDirectory = rootDirectory;
    this.context = context;
    this.arguments = arguments;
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

  /** False for a provider that a developer supplies. */
  public boolean needsInstalling(ProviderSource source) {
    return settings().devOverride(source) == null
        && !ProviderProcesses.isReattached(source, context.host().environment());
  }

  public void warnOfOverrides(Diagnostics found) {
    if (!settings().devOverrides().isEmpty()) {
      found.warning(
          "Development builds of providers are in use",
          settings().devOverrides().entrySet().stream()
              .map(entry -> "\n  " + entry.getKey() + " in " + entry.getValue())
              .collect(
                  Collectors.joining(
                      "", "Because of dev_overrides, these run whatever the lock file says:", "")),
          null);
    }
  }

  public Map<String, RawVariable> rawVariables() {
    if (variables == null) {
      List<VariableArgument> given = new ArrayList<>();
      for (Arguments.Given each : arguments.given()) {
        if (each.flag().equals(Flags.VAR)) {
          given.add(new VariableArgument.Assignment(each.value()));
        }
        if (each.flag().equals(Flags.VAR_FILE)) {
          given.add(new VariableArgument.File(each.value()));
        }
      }
      variables =
          VariableSources.collect(
              context.workingDirectory(), context.host().environment(), given, diagnostics);
      diagnostics.throwIfErrors();
    }
    return variables;
  }

  /**
   * Whether a variable was set on the command line, rather than by a source that every run reads.
   */
  public boolean isExplicit(String name) {
    return switch (rawVariables().get(name)) {
      case RawVariable.Text text -> text.source() == RawVariable.Source.ARGUMENT;
      case RawVariable.Written written ->
          arguments.all(Flags.VAR_FILE).contains(written.expression().range().file().name());
      case null -> false;
    };
  }

  /** The root variables that were set, after asking for the missing ones if that is allowed. */
  public NameMap<InputValue> inputs(ModuleConfig root, boolean ask) {
    Map<String, RawVariable> given = new HashMap<>(rawVariables());
    for (Variable variable :
        ask && Prompts.allowed(context, arguments)
            ? RootVariables.missing(root, given)
            : List.<Variable>of()) {
      // One that gets no answer is reported where it is declared.
      Prompts.tryToAsk(
              context,
              "var." + variable.name(),
              requireNonNullElse(variable.description(), ""),
              variable.marks() != Marks.NONE)
          .ifPresent(answer ->
              given.put(variable.name(), new RawVariable.Text(answer, RawVariable.Source.PROMPT)));
    }
    NameMap<InputValue> inputs = RootVariables.resolve(root, given, diagnostics);
    diagnostics.throwIfErrors();
    return inputs;
  }

  public LoadOptions loadOptions(ModuleFinder modules) {
    return loadOptions(
        ConfigFiles.onDisk(context.workingDirectory()),
        modules,
        defaultRegistry(),
        dialect(),
        rawVariables());
  }

  /** Null where only the configuration's text can tell. */
  private @Nullable Dialect dialect() {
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
            Workspaces.selected(context),
            context.host().directory()));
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
                // The plan has only the files that were read, and its moves are settled, so the
                // wider dialect is safe.
                Dialect.OPENTOFU,
                constants),
            found);
    found.throwIfErrors();
    return loaded;
  }

  private synchronized InstalledProviders installed() {
    if (installed == null) {
      installed =
          new InstalledProviders(
              context.dataDirectory(), lock(), new PackageHashes(context.cacheDirectory()));
    }
    return installed;
  }

  public ProviderProcesses providers() {
    if (providers == null) {
      InstalledProviders available = installed();
      providers =
          context.closeLater(
              new ProviderProcesses(
                  new ProviderProcesses.Settings(
                      context.workingDirectory(),
                      context.host().environment(),
                      context.cacheDirectory(),
                      context.providerLog(),
                      context.log(),
                      context.secrets(),
                      new OtherStates(context)),
                  source -> {
                    InstalledProviders.Installed found =
                        settings().devOverride(source) instanceof String folder
                            ? InstalledProviders.overridden(context.resolve(folder), source)
                            : available.find(source);
                    return new ProviderProcesses.Executable(
                        found.executable(), found.version().toString());
                  }));
    }
    return providers;
  }

  /** Starts the providers, so that they come up while the configuration and the state load. */
  public void warmProviders() {
    lock().providers().keySet().forEach(providers()::warm);
  }

  /** An engine that reports to {@code found}, and is closed when the command ends. */
  public Engine engine(Configuration modules, Listener listener, Diagnostics found) {
    checkProviders(modules);
    warnOfOverrides(found);
    return context.closeLater(
        new Engine(modules, services(listener, context.cancellation(), StandIns.NONE), found));
  }

  /** Throws unless the lock file suits the modules. */
  public void checkProviders(Configuration modules) {
    installed().checkLocked(modules, this::needsInstalling);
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

  /**
   * Needs only the root module, so that the state can be reached while other modules are missing or
   * broken.
   */
  public BackendChoice backendChoice() {
    Diagnostics found = new Diagnostics();
    ModuleConfig root =
        configuration != null
            ? configuration.root()
            : ConfigLoader.loadRoot(loadOptions(ModuleFinder.LOCAL), found);
    found.throwIfErrors();
    return BackendChoice.initialised(context, root.backend());
  }

  public Backend backend() {
    return States.withFlags(backendChoice().configure(context), arguments);
  }

  /** The selected workspace's state, without a lock. */
  public StateSession readState() {
    return States.open(context, backend(), Workspaces.selected(context), Access.READ);
  }

  /** The selected workspace's state, locked unless the flags say otherwise. */
  public StateSession lockState(String operation, boolean writes) {
    return States.open(
        context,
        backend(),
        Workspaces.selected(context),
        States.access(context, arguments, operation, writes));
  }
}
