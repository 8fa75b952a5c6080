package dev.loam.engine.eval;

import dev.loam.config.tree.Condition;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.state.CheckResult;
import dev.loam.values.Marks;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.convert.Conversions;
import java.util.ArrayList;
import java.util.List;

/** Evaluates validations, preconditions, postconditions and assertions. */
public final class Conditions {
  private final ModuleScope scope;
  private final CheckLedger.Owner owner;
  private final String noun;
  private final List<Diagnostic> found = new ArrayList<>();

  private Conditions(ModuleScope scope, CheckLedger.Owner owner, String noun) {
    this.scope = scope;
    this.owner = owner;
    this.noun = noun;
  }

  /** Reports every condition that fails, and throws unless such failures only warn. */
  public static void check(
      List<Condition> conditions, ModuleScope scope, CheckLedger.Owner owner, String noun) {
    Phase phase = scope.phase();
    boolean recalled = phase.stage() == Stage.RECALL;
    if (conditions.isEmpty() || (recalled && owner.kind() != CheckResult.Kind.VARIABLE)) {
      return;
    }
    Conditions evaluator = new Conditions(scope, owner, noun);
    for (Condition condition : conditions) {
      CheckLedger.Outcome outcome = evaluator.evaluate(condition);
      if (!recalled) {
        phase.checks().report(owner, scope.frame().address(), scope.key(), condition, outcome);
      }
    }
    boolean warns =
        owner.kind() == CheckResult.Kind.CHECK
            ? phase.stage() != Stage.VALIDATE
            : owner.kind() != CheckResult.Kind.VARIABLE && phase.stage() == Stage.REFRESH;
    String address = scope.frame().address().qualify(owner.name()) + scope.key();
    phase.accept(
        evaluator.found.stream()
            .map(diagnostic -> (warns ? diagnostic.asWarning() : diagnostic).withAddress(address))
            .toList());
  }

  private CheckLedger.Outcome evaluate(Condition condition) {
    Stage stage = scope.phase().stage();
    Diagnostics errors = new Diagnostics();
    Value test = typed(condition.test(), Type.BOOL, "condition", errors);
    Value message = typed(condition.message(), Type.STRING, "error_message", errors);
    if (test.isNull()) {
      errors.error(
          "Invalid condition", "It must be true or false, but is null.", condition.test().range());
    }
    found.addAll(errors.list());
    if (!test.isKnown() || test.isNull()) {
      if (!errors.hasErrors() && owner.kind() == CheckResult.Kind.CHECK && stage == Stage.PLAN) {
        found.add(
            Diagnostic.warning(
                "Assertion waits for apply",
                "Its condition depends on values that are not known yet.",
                condition.test().range()));
      }
      return new CheckLedger.Outcome(
          errors.hasErrors() ? CheckResult.Status.ERROR : CheckResult.Status.UNKNOWN, null);
    }
    // Validation sees no real objects, so only what a module's caller wrote can be wrong yet.
    if (test.asBoolean()
        || (stage == Stage.VALIDATE && owner.kind() != CheckResult.Kind.VARIABLE)) {
      return new CheckLedger.Outcome(CheckResult.Status.PASS, null);
    }
    String text = shown(message);
    found.add(
        Diagnostic.error(noun + " failed", text, condition.test().range())
            .withFacts(Evaluator.facts(condition.test(), scope)));
    return new CheckLedger.Outcome(CheckResult.Status.FAIL, text);
  }

  /** What may be shown of an error message. */
  public static String shown(Value message) {
    return message.marks() != Marks.NONE
        ? "The error message holds a sensitive or ephemeral value, so it is not shown."
        : message.isKnown() && !message.isNull()
            ? message.asString().strip()
            : "The error message could not be worked out.";
  }

  private Value typed(Expression expression, Type type, String argument, Diagnostics errors) {
    try {
      return Conversions.convert(Evaluator.evaluate(expression, scope, errors), type);
    } catch (ValueException e) {
      errors.error(
          "Invalid " + argument,
          "It must be " + type.describe() + ": " + e.getMessage() + ".",
          expression.range());
      return Value.unknown(type);
    }
  }
}
