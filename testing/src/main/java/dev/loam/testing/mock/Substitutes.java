package dev.loam.testing.mock;

import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.ProviderBlock;
import dev.loam.config.tree.ProviderName;
import dev.loam.config.tree.StandIn;
import dev.loam.config.tree.TestFile;
import dev.loam.config.tree.TestProvider;
import dev.loam.config.tree.TestRun;
import dev.loam.engine.eval.StandIns;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Suggestions;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.address.ResourceName;
import dev.loam.model.address.Target;
import dev.loam.model.provider.Provider;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.values.MappingValue;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The providers, mocks and overrides that a test file gives one run. */
public final class Substitutes implements StandIns {
  private final TestFile file;
  private final TestRun run;
  private final FileValues fileValues;
  private final Map<ProviderAddress, Expression> passedKeys = new HashMap<>();
  private final String seed = UUID.randomUUID().toString();
  private final Map<ProviderAddress, TestProvider> providers = new LinkedHashMap<>();
  private final Map<Expression, Value> evaluated =
      Collections.synchronizedMap(new IdentityHashMap<>());

  public Substitutes(TestFile file, TestRun run, FileValues fileValues) {
    this.file = file;
    this.run = run;
    this.fileValues = fileValues;
  }

  /**
   * The configuration with the file's providers in the place of its own. Their blocks are empty,
   * since {@link #settings} speaks for them.
   */
  public Configuration install(Configuration configuration) {
    Map<ProviderName, TestProvider> passed =
        new LinkedHashMap<>(run.providers().isEmpty() ? file.providers() : Map.of());
    for (TestRun.Passed entry : run.providers()) {
      if (!(file.providers().get(entry.inFile()) instanceof TestProvider provider)) {
        throw new DiagnosticException(
            Diagnostic.error(
                "No such provider in the test file",
                "The run passes "
                    + entry.inFile()
                    + ", and no provider or mock_provider block has that name."
                    + Suggestions.hint(
                        entry.inFile().toString(),
                        file.providers().keySet().stream().map(ProviderName::toString).toList()),
                entry.range()));
      }
      if (entry.key() != null && provider.mock() == null && provider.forEach() == null) {
        throw new DiagnosticException(
            Diagnostic.error(
                "Provider has no instances",
                entry.inFile() + " has no for_each in the test file. Remove the key.",
                entry.range()));
      }
      passed.put(entry.inModule(), provider);
    }
    ModuleConfig root = configuration.root();
    List<ProviderBlock> blocks = new ArrayList<>(root.providers());
    passed.forEach((name, provider) ->
        configuration.modules().values().stream()
            .flatMap(module -> Stream.ofNullable(module.requirements().get(name.localName())))
            .findFirst()
            .ifPresent(required -> {
              ProviderAddress address =
                  new ProviderAddress(ModulePath.ROOT, required.source(), name.alias());
              providers.put(address, provider);
              run.providers().stream()
                  .filter(entry -> entry.inModule().equals(name))
                  .flatMap(entry -> Stream.ofNullable(entry.key()))
                  .forEach(key -> passedKeys.put(address, key));
              ProviderBlock own = configuration.provider(address);
              blocks.remove(own);
              blocks.add(
                  new ProviderBlock(
                      name,
                      address,
                      Body.empty(provider.range()),
                      own == null ? null : own.forEach(),
                      provider.range()));
            }));
    SequencedMap<ModulePath, ModuleConfig> modules = new LinkedHashMap<>(configuration.modules());
    modules.put(ModulePath.ROOT, root.withProviders(blocks));
    return new Configuration(modules, configuration.files(), configuration.dialect(), true);
  }

  /** A warning for each override that names nothing in the configuration. */
  public static List<Diagnostic> strays(List<StandIn> overrides, Configuration configuration) {
    return overrides.stream()
        .filter(override -> {
          ModulePath module = override.target().module().path();
          return override.target().resource() instanceof ResourceName name
              ? configuration.resource(new ConfigResource(module, name)) == null
              : !configuration.modules().containsKey(module);
        })
        .map(override ->
            Diagnostic.warning(
                "Override matches nothing",
                "The configuration has no " + override.target() + ".",
                override.range()))
        .toList();
  }

  @Override
  public boolean isMocked(ProviderAddress address) {
    return mock(address) != null;
  }

  @Override
  public @Nullable Value settings(ProviderAddress address, ObjectSchema schema) {
    return providers.get(address.configuration()) instanceof TestProvider provider
        ? new ProviderSettings(provider, fileValues)
            .decode(schema, address.key(), passedKeys.get(address.configuration()))
        : null;
  }

  @Override
  public Provider provider(
      InstanceAddress object, ProviderAddress address, ResourceSchema schema, Provider real) {
    TestProvider.Mock mock = mock(address);
    MadeUp madeUp = new MadeUp(seed + object);
    StandIn override =
        find(
            mock == null ? List.of() : mock.overrides(),
            object.module(),
            object.name(),
            object.key());
    if (override != null) {
      return new MockObject(
          real,
          schema.object(),
          madeUp,
          values(override.values()).unmarkedDeep(),
          override.duringPlan(),
          true);
    }
    if (mock == null) {
      return real;
    }
    TestProvider.Defaults defaults =
        mock.defaults().stream()
            .filter(each ->
                each.mode() == object.name().mode() && each.type().equals(object.name().type()))
            .findFirst()
            .orElse(
                new TestProvider.Defaults(
                    object.name().mode(), object.name().type(), null, mock.duringPlan()));
    return new MockObject(
        real,
        schema.object(),
        madeUp,
        values(defaults.values()).unmarkedDeep(),
        defaults.duringPlan(),
        false);
  }

  @Override
  public boolean replaces(ModulePath module) {
    return !module.isRoot()
        && (replaces(module.parent())
            || Stream.concat(run.overrides().stream(), file.overrides().stream())
                .map(StandIn::target)
                .anyMatch(
                    target -> target.resource() == null && target.module().path().equals(module)));
  }

  @Override
  public @Nullable Map<String, Value> outputs(ModuleInstance module) {
    return find(List.of(), module, null, InstanceKey.NONE) instanceof StandIn override
        ? values(override.values()).entries()
        : null;
  }

  private TestProvider.@Nullable Mock mock(ProviderAddress address) {
    return providers.get(address) instanceof TestProvider provider ? provider.mock() : null;
  }

  /**
   * The override with the most keys wins, and among equals the run's, then the file's, then the
   * mock's.
   */
  private @Nullable StandIn find(
      List<StandIn> ofMock, ModuleInstance module, @Nullable ResourceName name, InstanceKey key) {
    return Stream.of(run.overrides(), file.overrides(), ofMock)
        .flatMap(List::stream)
        .filter(override -> {
          Target target = override.target();
          return name == null
              ? target.containsModule(module) && target.module().path().equals(module.path())
              : target.resource() != null
                  && target.contains(new ResourceAddress(module, name).instance(key));
        })
        .reduce((best, next) -> keys(next.target()) > keys(best.target()) ? next : best)
        .orElse(null);
  }

  private static long keys(Target target) {
    return Stream.concat(
            Stream.of(target.key()), target.module().steps().stream().map(ModuleInstance.Step::key))
        .filter(key -> !key.equals(InstanceKey.NONE))
        .count();
  }

  /** Worked out once, so that the plan and the apply see the same. */
  private Value values(@Nullable Expression expression) {
    return expression == null
        ? Value.object(Map.of())
        : evaluated.computeIfAbsent(
            expression,
            _ -> {
              Diagnostics found = new Diagnostics();
              Value value = Evaluator.evaluate(expression, fileValues.scope(), found);
              found.throwIfErrors();
              if (!(value instanceof MappingValue) || !value.isWhollyKnown()) {
                throw new DiagnosticException(
                    Diagnostic.error(
                        "Invalid mocked values",
                        "They must be an object whose attributes are all known.",
                        expression.range()));
              }
              return value;
            });
  }
}
