package dev.loam.config.load;

import dev.loam.config.blocks.WrittenCall;
import dev.loam.config.blocks.WrittenModule;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Dialect;
import dev.loam.config.tree.Import;
import dev.loam.config.tree.ModuleCall;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.Resource;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.address.ModulePath;
import dev.loam.values.NameMap;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads a root module and the modules it calls. After an error, the result is only what could be
 * read.
 */
public final class ConfigLoader {
  /** How deeply module calls may nest. */
  public static final int MODULE_DEPTH = 100;

  /** How many module calls a configuration may have, counting each path through the tree. */
  public static final int MODULE_COUNT = 50_000;

  private final LoadOptions options;
  private final Diagnostics diagnostics = new Diagnostics();
  private final Dialects dialects;
  private final ModuleFolders folders;
  private final ProviderResolution providers;
  private final List<Placement> placements = new ArrayList<>();
  private final SequencedMap<ModulePath, ModuleConfig> modules = new LinkedHashMap<>();
  private boolean checks = true;
  private boolean pastLimit;

  private ConfigLoader(LoadOptions options) {
    this.options = options;
    this.dialects = new Dialects(options);
    this.folders = new ModuleFolders(options, dialects, diagnostics);
    this.providers = new ProviderResolution(options.defaultRegistry());
  }

  public static Configuration load(LoadOptions options, Diagnostics diagnostics) {
    return load(options, UnaryOperator.identity(), diagnostics);
  }

  /**
   * {@code amend} may change the tree before it is checked, as a test does to add its providers.
   */
  public static Configuration load(
      LoadOptions options, UnaryOperator<Configuration> amend, Diagnostics diagnostics) {
    return checked(new ConfigLoader(options), amend, diagnostics);
  }

  /** With the blocks of the query files as part of the root module. */
  public static Configuration loadWithQueries(LoadOptions options, Diagnostics diagnostics) {
    ConfigLoader loader = new ConfigLoader(options);
    loader.folders.includeQueries();
    return checked(loader, UnaryOperator.identity(), diagnostics);
  }

  private static Configuration checked(
      ConfigLoader loader, UnaryOperator<Configuration> amend, Diagnostics diagnostics) {
    Configuration configuration = amend.apply(loader.tree());
    if (!loader.diagnostics.hasErrors()) {
      loader.placements.forEach(
          new TreeChecks(configuration, loader.providers, loader.diagnostics)::run);
    }
    diagnostics.addAll(loader.diagnostics.list());
    return configuration;
  }

  /**
   * Loads without the checks that matter only to a run, so that they do not stop an installation.
   */
  public static Configuration loadForInstall(LoadOptions options, Diagnostics diagnostics) {
    ConfigLoader loader = new ConfigLoader(options);
    Configuration configuration = loader.tree();
    diagnostics.addAll(loader.diagnostics.list());
    return configuration;
  }

  /** Loads a saved plan's files, which must still load after a release adds a check. */
  public static Configuration loadAgain(LoadOptions options, Diagnostics diagnostics) {
    ConfigLoader loader = new ConfigLoader(options);
    loader.checks = false;
    Configuration configuration = loader.tree();
    diagnostics.addAll(loader.diagnostics.list());
    return configuration;
  }

  /** The root module alone, without its module calls: enough to find its backend and variables. */
  public static ModuleConfig loadRoot(LoadOptions options, Diagnostics diagnostics) {
    ConfigLoader loader = new ConfigLoader(options);
    ModuleConfig root = loader.place(loader.root(), NameMap.of(), List.of());
    diagnostics.addAll(loader.diagnostics.list());
    return root;
  }

  /**
   * What the root module's backend and encryption settings may use. A reference to anything that is
   * not known this early is reported, and gives an unknown.
   */
  public static Scope earlyScope(LoadOptions options, ModuleConfig root, Diagnostics diagnostics) {
    return new EarlyScope(
        new Placement(ModulePath.ROOT, new WrittenModule(root, List.of(), List.of(), true), null),
        null,
        options,
        diagnostics);
  }

  /** Whether a file of this plain name is part of its folder's module. */
  public static boolean isConfigurationFile(String name) {
    return ModuleFolders.isConfiguration(name);
  }

  private Placement root() {
    return new Placement(ModulePath.ROOT, folders.root(), null);
  }

  private Configuration tree() {
    Placement root = root();
    visit(root, null);
    Dialect dialect = dialects.settle(modules.values(), diagnostics);
    if (checks
        && dialect == Dialect.TERRAFORM
        && !options.namedByRun()
        && !diagnostics.hasErrors()) {
      new ConstantChecks(options, diagnostics).run(placements);
    }
    Configuration withoutImports = new Configuration(modules, List.of(), dialect);
    List<Import> imports =
        root.content().imports().stream()
            .map(block -> withResourceProvider(block, withoutImports))
            .toList();
    modules.put(ModulePath.ROOT, place(root, withoutImports.root().calls(), imports));
    return new Configuration(
        Collections.unmodifiableSequencedMap(modules), folders.files(), dialect);
  }

  private void visit(Placement place, @Nullable EarlyScope callerScope) {
    EarlyScope scope = new EarlyScope(place, callerScope, options, diagnostics);
    Map<String, ModuleCall> calls = new HashMap<>();
    // A module with errors may have calls that are only half read.
    List<WrittenCall> written = place.module().sound() ? place.module().calls() : List.of();
    written.forEach(call ->
        Stream.ofNullable(CallSources.evaluate(call, scope, diagnostics))
            .forEach(evaluated -> calls.put(call.name(), evaluated)));
    if (place.module().sound()) {
      place.module().providers().stream()
          .flatMap(provider -> Stream.ofNullable(provider.block().forEach()))
          .forEach(scope::checkInstances);
    }
    placements.add(place);
    modules.put(place.path(), place(place, NameMap.copyOf(calls), List.of()));
    for (WrittenCall call :
        written.stream().sorted(Comparator.comparing(WrittenCall::name, NameMap.ORDER)).toList()) {
      ModuleCall evaluated = calls.get(call.name());
      ModulePath path = place.path().child(call.name());
      String directory =
          evaluated == null || isPastLimit(path, call)
              ? null
              : options
                  .modules()
                  .directory(path, evaluated, place.content().directory(), diagnostics);
      if (directory != null && !isCircular(place, directory, call)) {
        Placement child =
            new Placement(
                path, folders.called(directory, call.range()), new Placement.Caller(place, call));
        if (checks && child.module().sound()) {
          new CallChecks(child, place, call, providers, diagnostics).run();
        }
        visit(child, scope);
      }
    }
  }

  private boolean isPastLimit(ModulePath path, WrittenCall call) {
    if (!pastLimit && (path.calls().size() > MODULE_DEPTH || modules.size() > MODULE_COUNT)) {
      pastLimit = true;
      diagnostics.error(
          "Too many modules",
          "Module calls may nest "
              + MODULE_DEPTH
              + " deep, and number "
              + MODULE_COUNT
              + " in all. Check whether some modules call each other in a circle.",
          call.range());
    }
    return pastLimit;
  }

  private boolean isCircular(Placement caller, String directory, WrittenCall call) {
    Path wanted = Path.of(directory).normalize();
    Placement above = caller;
    while (!Path.of(above.content().directory()).normalize().equals(wanted)) {
      if (above.caller() == null) {
        return false;
      }
      above = above.caller().parent();
    }
    diagnostics.error(
        "Module calls itself",
        caller.path().child(call.name())
            + " is the folder \""
            + directory
            + "\", which is also "
            + (above.path().isRoot() ? "the root module" : above.path())
            + ". These calls would never end.",
        call.range());
    return true;
  }

  private ModuleConfig place(Placement place, NameMap<ModuleCall> calls, List<Import> imports) {
    ModuleConfig written = place.content();
    return new ModuleConfig(
        place.path(),
        written.directory(),
        written.variables(),
        written.locals(),
        written.outputs(),
        providers.resources(place),
        calls,
        providers.blocks(place),
        written.requirements(),
        written.providerMeta(),
        written.checks(),
        written.moves(),
        written.removals(),
        imports,
        place.path().isRoot() ? written.backend() : null,
        place.path().isRoot() ? written.encryption() : List.of());
  }

  private static Import withResourceProvider(Import block, Configuration configuration) {
    return configuration.resource(block.resource()) instanceof Resource resource
        ? block.withProvider(resource.provider())
        : block;
  }
}
