package dev.loam.config.load;

import dev.loam.config.tree.Condition;
import dev.loam.config.tree.Variable;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.model.address.ModulePath;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks that each const variable has a valid value before anything is planned, used or not. */
record ConstantChecks(LoadOptions options, Diagnostics diagnostics) {
  /** Callers come before the modules that they call. */
  void run(List<Placement> placements) {
    Map<ModulePath, EarlyScope> scopes = new HashMap<>();
    for (Placement place : placements) {
      EarlyScope caller = place.path().isRoot() ? null : scopes.get(place.path().parent());
      EarlyScope scope =
          new EarlyScope(place, caller, options, diagnostics, EarlyScope.Extent.CONSTANTS);
      scopes.put(place.path(), scope);
      for (Variable variable : place.content().variables().values()) {
        if (variable.constant() && (place.path().isRoot() || !diagnostics.hasErrors())) {
          check(place, variable, scope);
        }
      }
    }
  }

  private void check(Placement place, Variable variable, EarlyScope scope) {
    String name = place.path().qualify("var." + variable.name());
    Attribute argument =
        place.caller() == null ? null : place.caller().call().arguments().get(variable.name());
    Range range = argument == null ? variable.range() : argument.expression().range();
    if (scope.variable(variable).isWhollyKnown()) {
      variable.validations().forEach(rule -> validate(rule, name, range, scope));
    } else if (!diagnostics.hasErrors()) {
      diagnostics.error(
          "Value of a const variable is not constant",
          name
              + " has const = true, so its value may use only other const variables, path, and"
              + " local values made of those.",
          range);
    }
  }

  /** A rule that needs more than constants is left to the plan. */
  private void validate(Condition rule, String name, Range range, EarlyScope scope) {
    if (Value.of(false).equals(Evaluator.attempt(rule.test(), scope))) {
      String message =
          Evaluator.attempt(rule.message(), scope) instanceof StringValue(String text)
              ? text.strip() + "\n\n"
              : "";
      diagnostics.add(
          Diagnostic.error(
                  "Validation of " + name + " failed",
                  message + "The rule is at " + rule.test().range() + ".",
                  range)
              .withFacts(Evaluator.facts(rule.test(), scope)));
    }
  }
}
