package dev.loam.engine.eval;

import dev.loam.config.tree.ProviderKey;
import dev.loam.config.tree.Resource;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ProviderAddress;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.convert.Conversions;

/** Picks the instance of a provider configuration that serves a resource instance. */
public record ProviderKeys(StrictEvaluator evaluation, Rules.Unknowns unknowns) {
  void validate(Resource block, ModuleScope member) {
    if (block.providerKey() instanceof ProviderKey written) {
      evaluation.evaluate(written.expression(), scope(written, member));
    }
  }

  /** Where nothing need be known yet, a key that is not gives the configuration as a whole. */
  ProviderAddress choose(Resource block, ModuleScope member) {
    ProviderKey written = block.providerKey();
    if (written == null) {
      return block.provider();
    }
    Scope scope = scope(written, member);
    Value key = evaluation.evaluate(written.expression(), scope);
    return !key.isKnown() && unknowns == Rules.Unknowns.TOLERATE
        ? block.provider()
        : block.provider().instance(checked(key, written.expression(), scope));
  }

  private static Scope scope(ProviderKey written, ModuleScope member) {
    return written.call() == null ? member : member.frame().within(written.call()).callerScope();
  }

  public static InstanceKey checked(Value key, Expression expression, Scope scope) {
    if (!key.isKnown()
        || key.isNull()
        || key.containsMarks()
        || !(key.type() instanceof Type.Primitive)) {
      throw new DiagnosticException(
          Diagnostic.error(
                  "Invalid provider instance key",
                  "It must be a string that is known when planning, and neither sensitive nor"
                      + " ephemeral, since the state records it.",
                  expression.range())
              .withFacts(Evaluator.facts(expression, scope)));
    }
    return new InstanceKey.Name(Conversions.convert(key, Type.STRING).asString());
  }
}
