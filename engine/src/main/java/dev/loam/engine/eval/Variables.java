package dev.loam.engine.eval;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Node;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.Variable;
import dev.loam.config.variables.InputValue;
import dev.loam.hcl.eval.Misspellings;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.model.Phrase;
import dev.loam.model.address.ModulePath;
import dev.loam.model.run.Deprecations;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives a variable its value in one module instance: converted, defaulted, marked and validated.
 */
public final class Variables {
  private final Configuration configuration;
  private final NameMap<InputValue> rootInputs;
  private final StrictEvaluator evaluation;
  private final Conditions conditions;
  private final Consumer<Diagnostic> warnings;

  Variables(
      Configuration configuration,
      NameMap<InputValue> rootInputs,
      StrictEvaluator evaluation,
      Conditions conditions,
      Consumer<Diagnostic> warnings) {
    this.configuration = configuration;
    this.rootInputs = rootInputs;
    this.evaluation = evaluation;
    this.conditions = conditions;
    this.warnings = warnings;
  }

  /** An error for each root variable without a value, even one that the run will not need. */
  public static List<Diagnostic> missing(ModuleConfig root, NameMap<InputValue> inputs) {
    return root.variables().values().stream()
        .filter(variable -> variable.defaultValue() == null && !inputs.containsKey(variable.name()))
        .map(variable -> noValue(new Node.Input(ModulePath.ROOT, variable.name()), variable))
        .toList();
  }

  void evaluate(Node.Input node, Frame frame) {
    Variable variable = requireNonNull(frame.module().variables().get(node.name()));
    InputValue given = node.module().isRoot() ? rootInputs.get(node.name()) : argument(node, frame);
    hold(node, variable, given, settle(node, variable, given), frame);
  }

  /** Only what a module's caller wrote can be wrong yet. Afterwards the variable is unknown. */
  void validate(Node.Input node, Frame frame) {
    Variable variable = requireNonNull(frame.module().variables().get(node.name()));
    Value unknown =
        Value.unknown(variable.type().type().withoutOptional()).withMarks(variable.marks());
    try {
      if (node.module().isRoot()) {
        hold(node, variable, null, unknown, frame);
      } else {
        evaluate(node, frame);
      }
    } finally {
      frame.variables.put(node.name(), unknown);
    }
  }

  private void hold(
      Node.Input node, Variable variable, @Nullable InputValue given, Value value, Frame frame) {
    evaluation.secrets().add(value);
    frame.variables.put(node.name(), value);
    conditions.check(
        variable.validations(),
        frame.scope(),
        CheckLedger.Owner.of(node),
        (condition, message) ->
            Diagnostic.error(
                "Validation of " + node + " failed",
                "%s\n\nThe value %s, and the rule is at %s."
                    .formatted(
                        message,
                        given == null ? "is the default" : "was set " + given.origin(),
                        condition.test().range()),
                place(node, variable, given)));
  }

  private @Nullable InputValue argument(Node.Input node, Frame frame) {
    Attribute argument = configuration.call(node.module()).arguments().get(node.name());
    return argument == null
        ? null
        : new InputValue(
            evaluation.evaluate(argument.expression(), frame.callerScope()),
            "at " + argument.range(),
            argument.expression().range());
  }

  private Value settle(Node.Input node, Variable variable, @Nullable InputValue given) {
    if (given == null) {
      if (variable.settle(null) instanceof Value fallback) {
        return fallback;
      }
      throw new DiagnosticException(noValue(node, variable));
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
    if (!given.value().isNull()) {
      warn(node, variable, given);
    }
    return value;
  }

  private void warn(Node.Input node, Variable variable, InputValue given) {
    if (variable.deprecated() != null) {
      warnings.accept(
          Deprecations.ofVariable(
              node.module(),
              node.name(),
              variable.deprecated(),
              node.module().isRoot() ? variable.range() : given.range()));
    }
    if (variable.marks() == Marks.NONE) {
      Misspellings.find(given.value(), variable.type().type(), node.toString(), given.range())
          .forEach(warnings);
    }
  }

  private static Diagnostic noValue(Node.Input node, Variable variable) {
    return Diagnostic.error(
        Phrase.NO_VALUE + " " + node.name(),
        Phrase.NO_VALUE_START
            + " \""
            + node.name()
            + "\" "
            + Phrase.NO_VALUE_END
            + ". Set it with -var, in a variable file or in TF_VAR_"
            + node.name()
            + ".",
        variable.range());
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
