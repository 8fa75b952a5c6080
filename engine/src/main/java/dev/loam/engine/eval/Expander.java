package dev.loam.engine.eval;

import dev.loam.config.tree.Repetition;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.syntax.Expression;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import dev.loam.values.SetValue;
import dev.loam.values.StringValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.convert.Conversions;
import java.util.HashMap;
import java.util.Map;

/** Evaluates {@code count}, {@code for_each} and {@code enabled}. */
final class Expander {
  private final Phase phase;
  private final Expression expression;
  private final Scope scope;
  private final String argument;

  private Expander(Phase phase, Expression expression, Scope scope, String argument) {
    this.phase = phase;
    this.expression = expression;
    this.scope = scope;
    this.argument = argument;
  }

  static Expansion expand(Phase phase, Repetition repetition, Frame frame) {
    Scope scope = new ModuleScope(phase, frame);
    Expansion expansion =
        switch (repetition) {
          case Repetition.Single _ -> new Expansion.One();
          case Repetition.Count(Expression count) ->
              new Expander(phase, count, scope, "count").count();
          case Repetition.ForEach(Expression each) ->
              new Expander(phase, each, scope, "for_each").forEach();
          case Repetition.Enabled(Expression enabled) ->
              new Expander(phase, enabled, scope, "enabled").enabled();
        };
    return phase.stage() == Stage.VALIDATE && !(expansion instanceof Expansion.One)
        ? new Expansion.Undecided()
        : expansion;
  }

  private Expansion enabled() {
    Value value = phase.evaluate(expression, scope);
    if (phase.stage() == Stage.VALIDATE) {
      return new Expansion.One();
    }
    if (!value.isKnown()) {
      return undecided("Whether there is an instance");
    }
    return toBoolean(argument, value, expression, scope)
        ? new Expansion.One()
        : new Expansion.None();
  }

  /** For a known value that decides what the plan does, and so must be no secret. */
  static boolean toBoolean(String argument, Value value, Expression expression, Scope scope) {
    String problem;
    try {
      if (!value.isNull() && !value.containsMarks()) {
        return Conversions.convert(value, Type.BOOL).asBoolean();
      }
      problem =
          value.isNull()
              ? "it is null"
              : "it is sensitive or ephemeral, and the plan would give it away";
    } catch (ValueException e) {
      problem = e.getMessage();
    }
    throw new DiagnosticException(
        Diagnostic.error(
                "Invalid " + argument,
                "It must be true or false: " + problem + ".",
                expression.range())
            .withFacts(Evaluator.facts(expression, scope)));
  }

  private Expansion count() {
    Value value = phase.evaluate(expression, scope);
    if (value.marks().ephemeral()) {
      throw invalid("It is ephemeral, but the number of instances is stored in the state.");
    }
    if (value.isNull()) {
      throw invalid("It is null. Use 0 for no instances.");
    }
    try {
      value = Conversions.convert(value.unmarked(), Type.NUMBER);
    } catch (ValueException e) {
      throw invalid("It must be a whole number: " + e.getMessage() + ".");
    }
    if (!value.isKnown()) {
      return undecided("The number of instances");
    }
    if (!value.asNumber().isInteger() || value.asNumber().signum() < 0) {
      throw invalid("It must be a whole number, zero or more.");
    }
    long count = value.asNumber().toLong().orElse(Long.MAX_VALUE);
    phase.countInstances(count, expression.range());
    return new Expansion.Counted((int) count);
  }

  private Expansion forEach() {
    Value value = phase.evaluate(expression, scope);
    if (value.marks() != Marks.NONE) {
      throw invalid(
          "It is %s, but its keys would appear in addresses and in the state."
              .formatted(value.marks().sensitive() ? "sensitive" : "ephemeral"));
    }
    if (value.isNull()) {
      throw invalid("It is null. Use {} for no instances.");
    }
    if (Repetition.ForEach.objection(value.type()) instanceof String objection) {
      throw invalid(objection);
    }
    if (!value.isKnown() || (value instanceof SetValue && !value.isWhollyKnown())) {
      return undecided("The set of keys");
    }
    NameMap<Value> values = value instanceof SetValue ? members(value) : value.entries();
    phase.countInstances(values.size(), expression.range());
    return new Expansion.Keyed(values);
  }

  private NameMap<Value> members(Value set) {
    Map<String, Value> members = new HashMap<>();
    for (Value member : set.elements()) {
      if (!(member instanceof StringValue(String key))) {
        throw invalid(
            "The members of a set become keys, so each must be a string, but one is "
                + (member.isNull() ? "null" : member.type().describe())
                + ".");
      }
      members.put(key, member);
    }
    return NameMap.copyOf(members);
  }

  private Expansion undecided(String what) {
    if (phase.stage().allowsUnknownInstances()) {
      return new Expansion.Undecided();
    }
    if (phase.mayPostpone()) {
      throw new Postponed("its " + argument + " is not known yet (" + expression.range() + ")");
    }
    throw invalid(
        what
            + " depends on values that are not known until apply, so the instances cannot be"
            + " planned. Derive it from values that are written in the configuration, or run"
            + " \"loam apply -converge\", which applies what it depends on and then plans again.");
  }

  private DiagnosticException invalid(String detail) {
    return new DiagnosticException(
        Diagnostic.error("Invalid " + argument, detail, expression.range())
            .withFacts(Evaluator.facts(expression, scope)));
  }
}
