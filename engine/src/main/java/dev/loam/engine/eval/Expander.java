package dev.loam.engine.eval;

import dev.loam.config.tree.Repetition;
import dev.loam.engine.task.Postponed;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.plan.Deferral;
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
import java.util.concurrent.atomic.AtomicLong;

/** Evaluates {@code count}, {@code for_each} and {@code enabled}. */
final class Expander {
  /** The most module and resource instances in one run. */
  static final int MAX_INSTANCES = 1_000_000;

  private final StrictEvaluator evaluation;
  private final Rules.Unknowns unknowns;
  private final AtomicLong instances = new AtomicLong();

  Expander(StrictEvaluator evaluation, Rules.Unknowns unknowns) {
    this.evaluation = evaluation;
    this.unknowns = unknowns;
  }

  Expansion expand(Repetition repetition, Frame frame) {
    return switch (repetition) {
      case Repetition.Single _ -> new Expansion.One();
      case Repetition.Count(Expression count) ->
          count(MetaArgument.of("count", count, frame, evaluation));
      case Repetition.ForEach(Expression each) ->
          forEach(MetaArgument.of("for_each", each, frame, evaluation));
      case Repetition.Enabled(Expression enabled) ->
          enabled(MetaArgument.of("enabled", enabled, frame, evaluation));
    };
  }

  /** As in OpenTofu, the value of {@code enabled} is not looked at before a plan. */
  void validate(Repetition repetition, Frame frame) {
    if (repetition instanceof Repetition.Enabled(Expression enabled)) {
      evaluation.evaluate(enabled, frame.scope());
    } else {
      expand(repetition, frame);
    }
  }

  /** Whether a provider whose settings are not known is left for a later round. */
  boolean postpones() {
    return unknowns == Rules.Unknowns.POSTPONE;
  }

  private Expansion enabled(MetaArgument setting) {
    if (!setting.value().isKnown()) {
      return undecided(setting, "Whether there is an instance");
    }
    return setting.toBoolean() ? new Expansion.One() : new Expansion.None();
  }

  private Expansion count(MetaArgument setting) {
    Value value = setting.value();
    if (value.marks().ephemeral()) {
      throw setting.invalid("It is ephemeral, but the number of instances is stored in the state.");
    }
    if (value.isNull()) {
      throw setting.invalid("It is null. Use 0 for no instances.");
    }
    try {
      value = Conversions.convert(value.unmarked(), Type.NUMBER);
    } catch (ValueException e) {
      throw setting.invalid("It must be a whole number: " + e.getMessage() + ".");
    }
    if (!value.isKnown()) {
      return undecided(setting, "The number of instances");
    }
    if (!value.asNumber().isInteger() || value.asNumber().signum() < 0) {
      throw setting.invalid("It must be a whole number, zero or more.");
    }
    long count = value.asNumber().toLong().orElse(Long.MAX_VALUE);
    allow(count, setting);
    return new Expansion.Counted((int) count);
  }

  private Expansion forEach(MetaArgument setting) {
    Value value = setting.value();
    if (value.marks() != Marks.NONE) {
      throw setting.invalid(
          "It is %s, but its keys would appear in addresses and in the state."
              .formatted(value.marks().sensitive() ? "sensitive" : "ephemeral"));
    }
    if (value.isNull()) {
      throw setting.invalid("It is null. Use {} for no instances.");
    }
    if (Repetition.ForEach.objection(value.type()) instanceof String objection) {
      throw setting.invalid(objection);
    }
    if (!value.isKnown() || (value instanceof SetValue && !value.isWhollyKnown())) {
      return undecided(setting, "The set of keys");
    }
    NameMap<Value> values = value instanceof SetValue ? members(setting) : value.entries();
    allow(values.size(), setting);
    return new Expansion.Keyed(values);
  }

  private static NameMap<Value> members(MetaArgument set) {
    Map<String, Value> members = new HashMap<>();
    for (Value member : set.value().elements()) {
      if (!(member instanceof StringValue(String key))) {
        throw set.invalid(
            "The members of a set become keys, so each must be a string, but one is "
                + (member.isNull() ? "null" : member.type().describe())
                + ".");
      }
      members.put(key, member);
    }
    return NameMap.copyOf(members);
  }

  private void allow(long more, MetaArgument setting) {
    if (more > MAX_INSTANCES || instances.addAndGet(more) > MAX_INSTANCES) {
      throw new DiagnosticException(
          Diagnostic.error(
              "Too many instances",
              "This asks for %d instances, and a configuration may have %d in all."
                  .formatted(more, MAX_INSTANCES),
              setting.expression().range()));
    }
  }

  private Expansion undecided(MetaArgument setting, String what) {
    return switch (unknowns) {
      case TOLERATE -> new Expansion.Undecided();
      case POSTPONE ->
          throw new Postponed(
              Deferral.Cause.INSTANCE_COUNT_UNKNOWN,
              "its %s is not known yet (%s)"
                  .formatted(setting.name(), setting.expression().range()));
      case REFUSE ->
          throw setting.invalid(
              what
                  + " depends on values that are not known until apply, so the instances cannot be"
                  + " planned. Derive it from values that are written in the configuration, or run"
                  + " \"loam apply -converge\", which applies what it depends on and then plans"
                  + " again.");
    };
  }
}
