package dev.loam.engine.eval;

import static java.util.Objects.requireNonNullElse;

import dev.loam.config.decode.BodyLocator;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.ProviderBlock;
import dev.loam.config.tree.Repetition;
import dev.loam.engine.evidence.ProviderSources;
import dev.loam.engine.object.Parts;
import dev.loam.engine.task.Postponed;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.plan.Deferral;
import dev.loam.model.provider.Provider;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Evaluates provider configurations, and has their providers validate them and take them on. */
public final class ProviderSetups {
  private final Configuration configuration;
  private final Services services;
  private final ProviderPool pool;
  private final StrictEvaluator evaluation;
  private final Expander expander;
  private final ProviderSources sources;

  ProviderSetups(
      Configuration configuration,
      Services services,
      ProviderPool pool,
      StrictEvaluator evaluation,
      Expander expander,
      ProviderSources sources) {
    this.configuration = configuration;
    this.services = services;
    this.pool = pool;
    this.evaluation = evaluation;
    this.expander = expander;
    this.sources = sources;
  }

  public void validate(ProviderAddress address, Frames frames) {
    schema(address);
    if (!(configuration.provider(address) instanceof ProviderBlock block)) {
      return;
    }
    Frame frame = frames.of(address.module()).getFirst();
    expander.validate(repetition(block), frame);
    // A module may leave its provider's settings to whoever calls it.
    if (block.hasSettings()) {
      evaluation
          .supervisor()
          .accept(
              placed(
                  address,
                  pool.any(address.source())
                      .validateConfiguration(settings(address, block, frame.scope()))));
    }
  }

  /** Sets up each instance of a configuration, and says whether all succeeded. */
  boolean configure(ProviderAddress address, Frames frames) {
    boolean mocked = services.standIns().isMocked(address);
    Map<ProviderAddress, Value> settings = new LinkedHashMap<>();
    if (configuration.provider(address) instanceof ProviderBlock block) {
      // A module that a test stands in for has no frame, and nothing in it needs a provider.
      for (Frame frame : frames.of(address.module())) {
        Expansion expansion = expander.expand(repetition(block), frame);
        for (InstanceKey key : expansion.keys()) {
          settings.put(
              address.instance(key),
              mocked
                  ? Value.NULL
                  : known(
                      block,
                      settings(
                          address.instance(key),
                          block,
                          frame.scope(key, expansion.eachValue(key)))));
        }
      }
      // An empty block lets its module repeat, and serves the objects of instances that are gone.
      if (frames.of(address.module()).isEmpty()
          && !block.hasSettings()
          && block.forEach() == null
          && !services.standIns().replaces(address.module())) {
        settings.put(address, schema(address).emptyValue());
      }
    } else {
      settings.put(address, mocked ? Value.NULL : defaults(address));
    }
    if (mocked) {
      settings.keySet().forEach(pool::claim);
      return true;
    }
    return services
        .slots()
        .forEach(
            List.copyOf(settings.entrySet()),
            each ->
                evaluation
                    .supervisor()
                    .attempt(each.getKey(), () -> configure(each.getKey(), each.getValue())));
  }

  private void configure(ProviderAddress address, Value settings) {
    Provider provider = pool.claim(address);
    if (expander.postpones()) {
      provider.allowDeferral();
    }
    services.log().debug(() -> "configuring " + address);
    accept(address, provider.validateConfiguration(settings));
    accept(address, provider.configure(settings));
  }

  private static Repetition repetition(ProviderBlock block) {
    return block.forEach() == null
        ? new Repetition.Single()
        : new Repetition.ForEach(block.forEach());
  }

  private ObjectSchema schema(ProviderAddress address) {
    return services.providers().schema(address.source()).configuration();
  }

  /** A file of credentials may be renewed between a plan and its apply, so its calls are free. */
  private Value settings(ProviderAddress address, ProviderBlock block, ModuleScope scope) {
    ObjectSchema schema = schema(address);
    Value settings =
        services.standIns().settings(address, schema) instanceof Value given
            ? given
            : evaluation.decode(block.body(), schema, scope.calling(CallLedger.NONE));
    services.secrets().add(schema.markSensitive(settings, List.of()));
    return settings.unmarkedDeep();
  }

  private Value known(ProviderBlock block, Value settings) {
    if (expander.postpones() && Parts.firstUnknown(settings) instanceof ValuePath unknown) {
      throw new Postponed(
          Deferral.Cause.PROVIDER_CONFIG_UNKNOWN,
          "its %s is not known yet (%s)"
              .formatted(
                  Parts.spell(unknown),
                  requireNonNullElse(
                      BodyLocator.find(block.body(), schema(block.address()), unknown),
                      block.range())));
    }
    return settings;
  }

  private Value defaults(ProviderAddress address) {
    List<String> required =
        schema(address).attributes().entrySet().stream()
            .filter(entry -> entry.getValue().required())
            .map(Map.Entry::getKey)
            .toList();
    if (!required.isEmpty()) {
      throw new DiagnosticException(
          "Provider " + address.source().display() + " needs a configuration",
          "Add a provider \"%s\" block to the root module that sets: %s."
              .formatted(address.source().type(), String.join(", ", required)));
    }
    return schema(address).emptyValue();
  }

  private void accept(ProviderAddress address, List<Diagnostic> found) {
    evaluation
        .supervisor()
        .accept(
            placed(address, found).stream()
                .map(diagnostic ->
                    diagnostic.isError()
                        ? diagnostic.withEvidence(sources.evidence(address, List.of()))
                        : diagnostic)
                .toList());
  }

  private List<Diagnostic> placed(ProviderAddress address, List<Diagnostic> found) {
    ProviderBlock block = configuration.provider(address);
    return found.stream()
        .map(diagnostic ->
            block == null
                ? diagnostic
                : Subject.locate(diagnostic, block.body(), schema(address), block.range()))
        .map(diagnostic -> diagnostic.withAddress(address.toString()))
        .toList();
  }
}
