package dev.loam.engine.eval;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Node;
import dev.loam.config.tree.Variable;
import dev.loam.config.variables.InputValue;
import dev.loam.hcl.eval.Misspellings;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.model.run.Deprecations;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import org.jspecify.annotations.Nullable;

/**
 * Gives a variable its value in one module instance: converted, defaulted, marked and validated.
 */
final class Variables {
  private final Phase phase;
  private final NameMap<InputValue> rootInputs;

  Variables(Phase phase, NameMap<InputValue> rootInputs) {
    this.phase = phase;
    this.rootInputs = rootInputs;
  }

  void evaluate(Node.Input node, Frame frame) {
    Variable variable = requireNonNull(frame.module().variables().get(node.name()));
    Value unknown =
        Value.unknown(variable.type().type().withoutOptional()).withMarks(variable.marks());
    boolean validating = phase.stage() == Stage.VALIDATE;
    try {
      InputValue given =
          node.module().isRoot() ? rootInputs.get(node.name()) : argument(node, frame);
      Value value = validating && node.module().isRoot() ? unknown : settle(node, variable, given);
      phase.services().secrets().add(value);
      frame.variables.put(node.name(), value);
      validate(node, variable, given, frame);
    } finally {
      if (validating) {
        frame.variables.put(node.name(), unknown);
      }
    }
  }

  private @Nullable InputValue argument(Node.Input node, Frame frame) {
    Attribute argument = phase.configuration().call(node.module()).arguments().get(node.name());
    return argument == null
        ? null
        : new InputValue(
            phase.evaluate(argument.expression(), frame.callerScope(phase)),
            "at " + argument.range(),
            argument.expression().range());
  }

  private Value settle(Node.Input node, Variable variable, @Nullable InputValue given) {
    if (given == null) {
      if (variable.settle(null) instanceof Value fallback) {
        return fallback;
      }
      throw new DiagnosticException(
          Diagnostic.error(
              "No value for " + node,
              "It has no default. Set it with -var, in a variable file or in TF_VAR_"
                  + node.name()
                  + ".",
              variable.range()));
    }
    if (!variable.ephemeral() && given.value().deepMarks().ephemeral()) {
      throw invalid(
          node,
          variable,
          given,
          "it is ephemeral, and the variable does not have ephemeral = true");
    }
    Value value;
    try {
      value = variable.settle(given.value());
    } catch (ValueException e) {
      // The full description names keys, which may be part of a secret.
      boolean secret = variable.marks() != Marks.NONE || given.value().containsMarks();
      throw invalid(node, variable, given, secret ? e.getMessage() : e.describe());
    }
    if (value == null) {
      throw invalid(
          node,
          variable,
          given,
          "it is null, and the variable has nullable = false and no default");
    }
    if (!phase.applying() && !given.value().isNull()) {
      warn(node, variable, given);
    }
    return value;
  }

  private void warn(Node.Input node, Variable variable, InputValue given) {
    if (variable.deprecated() != null) {
      phase
          .diagnostics()
          .add(
              Deprecations.ofVariable(
                  node.module(),
                  node.name(),
                  variable.deprecated(),
                  node.module().isRoot() ? variable.range() : given.range()));
    }
    if (variable.marks() == Marks.NONE) {
      phase
          .diagnostics()
          .addAll(
              Misspellings.find(
                  given.value(), variable.type().type(), node.toString(), given.range()));
    }
  }

  private void validate(
      Node.Input node, Variable variable, @Nullable InputValue given, Frame frame) {
    try {
      Conditions.check(
          variable.validations(),
          new ModuleScope(phase, frame),
          CheckLedger.Owner.of(node),
          "Validation of " + node);
    } catch (DiagnosticException e) {
      throw new DiagnosticException(
          e.diagnostics().stream()
              .map(failure -> {
                if (!failure.summary().startsWith("Validation of") || failure.range() == null) {
                  return failure;
                }
                String origin =
                    given == null
                        ? "The value is the default"
                        : "The value was set " + given.origin();
                return Diagnostic.error(
                        failure.summary(),
                        "%s\n\n%s, and the rule is at %s."
                            .formatted(failure.detail(), origin, failure.range()),
                        place(node, variable, given))
                    .withFacts(failure.facts())
                    .withAddress(failure.address());
              })
              .toList());
    }
  }

  private static DiagnosticException invalid(
      Node.Input node, Variable variable, InputValue given, String reason) {
    return new DiagnosticException(
        Diagnostic.error(
            "Invalid value for " + node,
            "The value set %s does not suit the declaration at %s: %s."
                .formatted(given.origin(), variable.range(), reason),
            place(node, variable, given)));
  }

  /** Where the value was written, unless quoting that line would show a secret. */
  private static Range place(Node.Input node, Variable variable, @Nullable InputValue given) {
    return given == null
            || given.range() == null
            || (node.module().isRoot() && variable.marks() != Marks.NONE)
        ? variable.range()
        : given.range();
  }
}
