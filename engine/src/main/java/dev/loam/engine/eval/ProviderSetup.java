package dev.loam.engine.eval;

import static java.util.Objects.requireNonNullElse;

import dev.loam.config.decode.BodyLocator;
import dev.loam.config.graph.Node;
import dev.loam.config.tree.ProviderBlock;
import dev.loam.config.tree.Repetition;
import dev.loam.engine.object.Parts;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.provider.Provider;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Evaluates one provider configuration, and has the provider validate it and take it on. */
final class ProviderSetup {
  private final Phase phase;
  private final ProviderAddress address;
  private final @Nullable ProviderBlock block;
  private final Value eachValue;
  private final ObjectSchema schema;

  private ProviderSetup(Phase phase, ProviderAddress address, Value eachValue) {
    this.phase = phase;
    this.eachValue = eachValue;
    this.address = address;
    this.block = phase.configuration().provider(address);
    this.schema = phase.services().providers().schema(address.source()).configuration();
  }

  /** Sets up each instance of a configuration, and says whether all succeeded. */
  static boolean runAll(Phase phase, ProviderAddress address) {
    if (!(phase.configuration().provider(address) instanceof ProviderBlock block)
        || block.forEach() == null) {
      new ProviderSetup(phase, address, Value.DYNAMIC).run();
      return true;
    }

    Expansion expansion =
        Expander.expand(
            phase,
            new Repetition.ForEach(block.forEach()),
            phase.frames(address.module()).getFirst());
    return phase
        .slots()
        .forEach(
            expansion.keys(),
            key ->
                phase.attempt(
                    new Node.ProviderSetup(address),
                    () ->
                        new ProviderSetup(phase, address.instance(key), expansion.eachValue(key))
                            .run()));
  }

  private void run() {
    if (phase.stage() == Stage.VALIDATE) {
      // A module may leave its provider's settings to whoever calls it.
      if (block != null && block.hasSettings()) {
        accept(phase.providers().any(address.source()).validateConfiguration(configuration()));
      }
      return;
    }
    if (phase.services().standIns().isMocked(address.configuration())) {
      phase.providers().claim(address);
      return;
    }
    Value config = configuration();
    if (block != null
        && phase.mayPostpone()
        && Parts.firstUnknown(config) instanceof ValuePath unknown) {
      throw new Postponed(
          "its "
              + Parts.spell(unknown)
              + " is not known yet ("
              + requireNonNullElse(BodyLocator.find(block.body(), schema, unknown), block.range())
              + ")");
    }
    Provider provider = phase.providers().claim(address);
    phase.services().log().debug(() -> "configuring " + address);
    accept(provider.validateConfiguration(config));
    accept(provider.configure(config));
  }

  private Value configuration() {
    if (block != null) {
      Value config =
          phase.services().standIns().settings(address.configuration(), schema)
                  instanceof Value given
              ? given
              : phase.decode(
                  block.body(),
                  schema,
                  new ModuleScope(
                      phase,
                      phase.frames(address.module()).getFirst(),
                      address.key(),
                      eachValue,
                      null));
      phase.services().secrets().add(schema.markSensitive(config, List.of()));
      return config.unmarkedDeep();
    }
    List<String> required =
        schema.attributes().entrySet().stream()
            .filter(entry -> entry.getValue().required())
            .map(Map.Entry::getKey)
            .toList();
    if (!required.isEmpty()) {
      throw new DiagnosticException(
          "Provider " + address.source().display() + " needs a configuration",
          "Add a provider \"%s\" block to the root module that sets: %s."
              .formatted(address.source().type(), String.join(", ", required)));
    }
    return schema.emptyValue();
  }

  private void accept(List<Diagnostic> found) {
    phase.accept(
        found.stream()
            .map(diagnostic ->
                block == null
                    ? diagnostic.withAddress(address.toString())
                    : Subject.locate(diagnostic, block.body(), schema, block.range())
                        .withAddress(address.toString()))
            .map(diagnostic ->
                diagnostic.isError() && phase.stage() != Stage.VALIDATE
                    ? diagnostic.withEvidence(phase.providerSources().evidence(address, List.of()))
                    : diagnostic)
            .toList());
  }
}
