package dev.loam.engine.eval;

import dev.loam.config.tree.ProviderKey;
import dev.loam.config.tree.Resource;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ProviderAddress;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.convert.Conversions;

/** Picks the instance of a provider configuration that serves a resource instance. */
final class ProviderKeys {
  private ProviderKeys() {}

  /** Where nothing need be known yet, a key that is not gives the configuration as a whole. */
  static ProviderAddress choose(Resource block, ModuleScope member) {
    ProviderKey written = block.providerKey();
    if (written == null) {
      return block.provider();
    }
    Phase phase = member.phase();
    Scope scope =
        written.call() == null ? member : member.frame().within(written.call()).callerScope(phase);
    Value key = phase.evaluate(written.expression(), scope);
    if (phase.stage() == Stage.VALIDATE
        || (!key.isKnown() && phase.stage().allowsUnknownInstances())) {
      return block.provider();
    }
    if (!key.isKnown()
        || key.isNull()
        || key.containsMarks()
        || !(key.type() instanceof Type.Primitive)) {
      throw new DiagnosticException(
          Diagnostic.error(
                  "Invalid provider instance key",
                  "It must be a string that is known when planning, and neither sensitive nor"
                      + " ephemeral, since the state records it.",
                  written.expression().range())
              .withFacts(Evaluator.facts(written.expression(), scope)));
    }
    return block
        .provider()
        .instance(new InstanceKey.Name(Conversions.convert(key, Type.STRING).asString()));
  }
}
