package dev.loam.testing.mock;

import dev.loam.config.decode.BodyDecoder;
import dev.loam.config.tree.TestProvider;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.MappingValue;
import dev.loam.values.SetValue;
import dev.loam.values.StringValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Evaluates a test file's real provider block for one of the module's provider instances. */
record ProviderSettings(TestProvider provider, FileValues values) {
  /**
   * The instance is the one that the run passes, or else the one with the module's own key.
   * Validation has neither, and so gets settings in which {@code each} is unknown.
   */
  Value decode(ObjectSchema schema, InstanceKey ofModule, @Nullable Expression passed) {
    Scope scope = values.scope();
    if (provider.forEach() instanceof Expression forEach) {
      Value key =
          passed != null
              ? evaluate(passed)
              : ofModule.equals(InstanceKey.NONE) ? Value.unknown(Type.STRING) : ofModule.value();
      Value value =
          element(
              values.ofFile(() -> instances(forEach)),
              key,
              passed == null ? forEach.range() : passed.range());
      scope = scope.with(Map.of("each", Value.object(Map.of("key", key, "value", value))));
    }
    Diagnostics found = new Diagnostics();
    Value settings = BodyDecoder.decode(provider.body(), schema, scope, found);
    return values.ofFile(() -> {
      found.throwIfErrors();
      return settings;
    });
  }

  private Value instances(Expression forEach) {
    Value instances = evaluate(forEach);
    if (!(instances instanceof MappingValue)
        && !(instances instanceof SetValue
            && instances.elements().stream().allMatch(StringValue.class::isInstance))) {
      throw new DiagnosticException(
          Diagnostic.error(
              "Invalid for_each",
              "It must be a map or a set of strings, known, and neither sensitive nor ephemeral.",
              forEach.range()));
    }
    return instances;
  }

  private Value element(Value instances, Value key, Range range) {
    if (!key.isKnown()) {
      return Value.DYNAMIC;
    }
    if (key instanceof StringValue(String name)) {
      if (instances instanceof MappingValue mapping
          && mapping.entries().get(name) instanceof Value value) {
        return value;
      }
      if (instances instanceof SetValue set && set.elements().contains(key)) {
        return key;
      }
    }
    throw new DiagnosticException(
        Diagnostic.error(
            "No such provider instance",
            "The test file's "
                + provider.name()
                + " has no instance with the key "
                + key
                + ", which the run needs.",
            range));
  }

  private Value evaluate(Expression expression) {
    Diagnostics found = new Diagnostics();
    Value value = Evaluator.evaluate(expression, values.scope(), found);
    found.throwIfErrors();
    return value;
  }
}
