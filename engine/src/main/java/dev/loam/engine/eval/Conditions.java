package dev.loam.engine.eval;

import dev.loam.config.graph.Node;
import dev.loam.config.tree.Condition;
import dev.loam.engine.task.Supervisor;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.model.state.CheckResult;
import dev.loam.values.Marks;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.convert.Conversions;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Evaluates validations, preconditions, postconditions and assertions. */
public final class Conditions {
  private final Rules rules;
  private final CheckLedger ledger;
  private final Supervisor supervisor;

  Conditions(Rules rules, CheckLedger ledger, Supervisor supervisor) {
    this.rules = rules;
    this.ledger = ledger;
    this.supervisor = supervisor;
  }

  /**
   * Reports every condition that is false, and throws unless that only warns. One that cannot be
   * evaluated is always an error.
   */
  void check(List<Condition> conditions, ModuleScope scope, CheckLedger.Owner owner, String noun) {
    check(
        conditions,
        scope,
        owner,
        (condition, message) ->
            Diagnostic.error(noun + " failed", message, condition.test().range()));
  }

  /** {@code failure} words the error for a false condition, given its message. */
  void check(
      List<Condition> conditions,
      ModuleScope scope,
      CheckLedger.Owner owner,
      BiFunction<Condition, String, Diagnostic> failure) {
    Rules.Verdict verdict =
        switch (owner.kind()) {
          case VARIABLE -> Rules.Verdict.FAIL;
          case RESOURCE -> rules.conditions();
          case OUTPUT -> rules.outputs();
          case CHECK -> rules.assertions();
        };
    if (conditions.isEmpty()
        || verdict == Rules.Verdict.SKIP
        || ledger.isUnread(owner, scope.frame().address())) {
      return;
    }
    Diagnostics found = new Diagnostics();
    for (Condition condition : conditions) {
      CheckLedger.Outcome outcome = evaluate(condition, scope, owner, found);
      ledger.report(owner, scope.frame().address(), scope.key(), condition, outcome);
      if (verdict == Rules.Verdict.PASS) {
        continue;
      }
      if (outcome.failure() instanceof String message) {
        Diagnostic error =
            failure
                .apply(condition, quoted(message, condition, scope))
                .withFacts(Evaluator.facts(condition.test(), scope));
        found.add(verdict == Rules.Verdict.WARN ? error.asWarning() : error);
      } else if (outcome.status() == CheckResult.Status.UNKNOWN
          && owner.kind() == CheckResult.Kind.CHECK
          && !rules.applying()) {
        found.warning(
            "Assertion waits for apply",
            "Its condition depends on values that are not known yet.",
            condition.test().range());
      }
    }
    String address = scope.frame().address().qualify(owner.name()) + scope.key();
    supervisor.accept(
        found.list().stream().map(diagnostic -> diagnostic.withAddress(address)).toList());
  }

  /** A check whose own data source cannot be read has failed, whatever it asserts. */
  void failUnread(Node.Check check, ModuleScope scope, List<Diagnostic> errors) {
    if (rules.assertions() != Rules.Verdict.SKIP) {
      ledger.reportUnread(
          CheckLedger.Owner.of(check),
          scope.frame().address(),
          scope.quote(
              errors.stream()
                  .filter(Diagnostic::isError)
                  .map(error -> error.summary() + ": " + error.detail())
                  .collect(Collectors.joining("\n"))));
    }
  }

  private static CheckLedger.Outcome evaluate(
      Condition condition, ModuleScope scope, CheckLedger.Owner owner, Diagnostics found) {
    Diagnostics errors = new Diagnostics();
    Value test = typed(condition.test(), scope, Type.BOOL, "condition", errors);
    Value message = typed(condition.message(), scope, Type.STRING, "error_message", errors);
    if (test.isNull()) {
      errors.error(
          "Invalid condition", "It must be true or false, but is null.", condition.test().range());
    }
    boolean decided = test.isKnown() && !test.isNull();
    // As in Terraform, a variable that passes needs no message.
    if (message.isNull()
        && (owner.kind() != CheckResult.Kind.VARIABLE || (decided && !test.asBoolean()))) {
      errors.error(
          "Invalid error_message",
          "It must be a string, but is null.",
          condition.message().range());
    }
    found.addAll(errors.list());
    if (!decided) {
      return new CheckLedger.Outcome(
          errors.hasErrors() ? CheckResult.Status.ERROR : CheckResult.Status.UNKNOWN, null);
    }
    return test.asBoolean()
        ? new CheckLedger.Outcome(CheckResult.Status.PASS, null)
        : new CheckLedger.Outcome(CheckResult.Status.FAIL, shown(message));
  }

  /** A message that is written out holds no value, and so has nothing to mask. */
  public static String quoted(String message, Condition condition, Scope scope) {
    return Expressions.references(condition.message()).isEmpty() ? message : scope.quote(message);
  }

  /** What may be shown of an error message. */
  public static String shown(Value message) {
    return message.marks() != Marks.NONE
        ? "The error message holds a sensitive or ephemeral value, so it is not shown."
        : message.isKnown() && !message.isNull()
            ? message.asString().strip()
            : "The error message could not be worked out.";
  }

  private static Value typed(
      Expression expression, Scope scope, Type type, String argument, Diagnostics errors) {
    try {
      return Conversions.convert(
          StrictEvaluator.forgiving(
              scope, errors, (seen, found) -> Evaluator.evaluate(expression, seen, found)),
          type);
    } catch (ValueException e) {
      errors.error(
          "Invalid " + argument,
          "It must be " + type.describe() + ": " + e.getMessage() + ".",
          expression.range());
      return Value.unknown(type);
    }
  }
}
