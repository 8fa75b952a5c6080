package dev.loam.testing;

import static java.util.Objects.requireNonNullElse;

import dev.loam.config.tree.Condition;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.variables.InputValue;
import dev.loam.engine.eval.Conditions;
import dev.loam.engine.eval.ModuleScope;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Suggestions;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.event.TestStatus;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.convert.Conversions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Evaluates a run's assertions, which see the tested module, its outputs, and the test file. */
record Assertions(ModuleScope module, FileScope file, Map<String, InputValue> ofRun)
    implements Scope {
  Map<String, Value> outputs() {
    return module
        .frame()
        .module()
        .outputs()
        .mapValues((name, _) -> requireNonNullElse(module.frame().output(name), Value.DYNAMIC));
  }

  TestStatus check(List<Condition> assertions, Diagnostics diagnostics) {
    TestStatus status = TestStatus.PASS;
    for (Condition assertion : assertions) {
      try {
        if (failure(assertion) instanceof Diagnostic failure) {
          diagnostics.add(failure);
          status = status.worse(TestStatus.FAIL);
        }
      } catch (DiagnosticException e) {
        diagnostics.addAll(e.diagnostics());
        status = TestStatus.ERROR;
      }
    }
    return status;
  }

  private @Nullable Diagnostic failure(Condition assertion) {
    Value test = typed(assertion.test(), Type.BOOL);
    Value message = typed(assertion.message(), Type.STRING);
    Diagnostic failure;
    if (!test.isKnown()) {
      failure =
          Diagnostic.error(
              "Assertion is not known",
              "It depends on a value that only an apply gives. Use command = apply, or for a mocked"
                  + " value, override_during = plan.");
    } else if (test.isNull()) {
      failure = Diagnostic.error("Invalid condition", "It must be true or false, but is null.");
    } else if (test.asBoolean()) {
      return null;
    } else {
      failure =
          Diagnostic.error(
              "Test assertion failed",
              Conditions.quoted(Conditions.shown(message), assertion, this));
    }
    List<Diagnostic.Fact> facts = new ArrayList<>(Evaluator.facts(assertion.test(), this));
    if (test.isKnown()) {
      facts.addAll(Inequality.explain(assertion.test(), this));
    }
    Diagnostic placed =
        failure.withRange(assertion.test().range()).withFacts(facts.stream().distinct().toList());
    if (!test.isKnown() || test.isNull()) {
      throw new DiagnosticException(placed);
    }
    return placed;
  }

  private Value typed(Expression expression, Type type) {
    Diagnostics found = new Diagnostics();
    Value value = Evaluator.evaluate(expression, this, found);
    found.throwIfErrors();
    try {
      return Conversions.convert(value, type);
    } catch (ValueException e) {
      throw new DiagnosticException(
          Diagnostic.error(
              "Invalid assertion",
              "This must be " + type.describe() + ": " + e.getMessage() + ".",
              expression.range()));
    }
  }

  @Override
  public Binding resolve(Traversal reference) {
    ModuleConfig root = module.frame().module();
    String name = requireNonNullElse(reference.attributeAt(0), "");
    if (reference.root().equals("output")) {
      if (!root.outputs().containsKey(name)) {
        throw new DiagnosticException(
            Diagnostic.error(
                "Undeclared output",
                "The tested module has no output \""
                    + name
                    + "\"."
                    + Suggestions.hint(name, root.outputs().keySet()),
                reference.range()));
      }
      return new Binding(requireNonNullElse(module.frame().output(name), Value.DYNAMIC), 1);
    }
    boolean ofFile = reference.root().equals("var") && !root.variables().containsKey(name);
    if (ofFile && ofRun.get(name) instanceof InputValue input) {
      return new Binding(input.value(), 1);
    }
    if (ofFile || reference.root().equals("run")) {
      return file.resolve(reference);
    }
    Binding binding = module.resolveChecked(reference);
    if (reference.root().equals("ephemeral")) {
      // Terraform's stream of events has two errors here, and tools count them.
      throw new DiagnosticException(
          List.of(
              Diagnostic.error(
                  "Assertion uses an ephemeral resource",
                  "Assert on a local value or an ephemeral output instead.",
                  reference.range()),
              Diagnostic.error(
                  "Ephemeral resource is closed",
                  reference.prefix(binding.stepsUsed())
                      + " has no value once the run's plan or apply has ended.",
                  reference.range())));
    }
    if (reference.root().equals("var") && !binding.value().isKnown()) {
      throw new DiagnosticException(
          Diagnostic.error(
              "Variable was not evaluated",
              "The run never got to var."
                  + name
                  + ": its targets do not need it, or an earlier failure held it back.",
              reference.range()));
    }
    return binding;
  }

  @Override
  public String quote(String text) {
    return file.quote(text);
  }

  @Override
  public @Nullable Function function(String name) {
    return module.function(name);
  }

  @Override
  public Collection<String> functionNames() {
    return module.functionNames();
  }
}
